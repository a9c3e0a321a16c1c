// A port whose thread has ended closes its peer, which no longer keeps Node.js alive.
const { MessageChannel, Worker, isMainThread, parentPort } = require("node:worker_threads");
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  new Worker(__filename).postMessage({ port: port2 }, [port2]);
  port1.on("message", (message) => console.log("message", message));
  port1.on("close", () => console.log("close"));
  process.on("exit", () => console.log("main ends"));
} else {
  parentPort.once("message", ({ port }) => port.postMessage("hello"));
}
