// Two workers talk over a channel, without the main thread.
const { MessageChannel, Worker, isMainThread, parentPort, workerData } = require("node:worker_threads");
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  for (const [name, port] of [["ping", port1], ["pong", port2]]) {
    new Worker(__filename, { workerData: { name, port }, transferList: [port] }).on("message", console.log);
  }
} else {
  const { name, port } = workerData;
  const heard = [];
  port.on("message", (n) => (heard.push(n), n < 5 ? port.postMessage(n + 1) : port.close()));
  port.on("close", () => name === "ping" && parentPort.postMessage(heard));
  if (name === "ping") port.postMessage(1);
}
