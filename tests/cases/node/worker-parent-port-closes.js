// Closing parentPort lets a worker end, though it has a listener.
const { Worker, isMainThread, parentPort } = require("node:worker_threads");
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on("message", (message) => console.log("message", message));
  worker.on("exit", (code) => console.log("exit", code, worker.threadId));
  worker.postMessage("work");
  worker.postMessage("stop");
} else {
  parentPort.on("close", (event) => setTimeout(() => console.log("event", event.type), 100));
  parentPort.on("message", (message) => (message === "stop" ? parentPort.close() : parentPort.postMessage(message)));
}
