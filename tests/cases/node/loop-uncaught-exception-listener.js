// A listener keeps the process running, and hears of unhandled rejections too.
process.on("uncaughtExceptionMonitor", (error, origin) => console.log("monitor:", origin));
process.on("uncaughtException", (error) => console.log("listener:", error.code ?? error.message));
process.exitCode = 2;
setTimeout(() => Promise.reject(new Error("rejected")), 20);
setTimeout(() => Promise.reject("not an error"), 50);
setTimeout(() => console.log("still running"), 80);
throw new Error("thrown");
