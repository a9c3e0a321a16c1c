// With captureRejections, an async listener's failure becomes an error event in a tick.
const { EventEmitter, errorMonitor } = require("node:events");
const { inherits } = require("node:util");
function Job() {
  EventEmitter.call(this, { captureRejections: true });
}
inherits(Job, EventEmitter);
const job = new Job();
job.on("run", async () => {
  throw new Error("failed");
});
job.on("error", (error) => console.log("error:", error.message));
job.on(errorMonitor, () => console.log("monitor"));
job.emit("run");
Promise.resolve().then().then(() => console.log("second microtask"));
setImmediate(() => console.log("immediate"));
