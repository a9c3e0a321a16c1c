process.on("uncaughtException", (error) => console.log("uncaught", error.message));
process.nextTick(() => console.log("tick"));
Promise.resolve().then(() => console.log("microtask"));
setTimeout(() => console.log("timer"));
for (const end = Date.now() + 5; Date.now() < end; );
throw new Error("main");
