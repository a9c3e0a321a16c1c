// process.exit runs the exit listeners, which may change the status, and nothing else.
process.on("beforeExit", () => console.log("never"));
process.on("exit", (code) => {
  console.log("exit", code, process.exitCode);
  process.exitCode = 4;
});
setTimeout(() => console.log("never"), 0);
process.nextTick(() => console.log("never"));
Promise.resolve().then(() => console.log("never"));
try {
  process.exit(3);
} finally {
  console.log("never");
}
