// A throw in the last line of defence ends the process with status 7, and no exit event.
process.on("exit", () => console.log("never"));
process.on("uncaughtException", (error) => {
  console.log("listener:", error.message);
  throw new Error("second");
});
setImmediate(() => {
  throw new Error("first");
});
