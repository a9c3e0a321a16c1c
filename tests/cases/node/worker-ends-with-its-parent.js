// Terminating a worker also ends the workers that it made.
const { Worker, isMainThread, parentPort, workerData } = require("node:worker_threads");
const count = isMainThread ? new Int32Array(new SharedArrayBuffer(4)) : workerData.count;
if (isMainThread) {
  const worker = new Worker(__filename, { workerData: { count, isMiddle: true } });
  worker.once("message", async () => {
    console.log("status", await worker.terminate());
    const before = Atomics.load(count, 0);
    setTimeout(() => console.log("still counting:", Atomics.load(count, 0) > before), 100);
  });
} else if (workerData.isMiddle) {
  new Worker(__filename, { workerData: { count } }).on("online", () => parentPort.postMessage("ready"));
} else {
  setInterval(() => Atomics.add(count, 0, 1), 10);
}
