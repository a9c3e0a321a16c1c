// Atomics.waitAsync gives a promise, which a notify from another thread fulfils. It does not keep Node.js alive.
const { Worker, isMainThread, parentPort, workerData } = require("node:worker_threads");
if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(12));
  console.log(Atomics.waitAsync(cells, 0, 1), Atomics.waitAsync(cells, 0, 0, 0));
  const waiting = Atomics.waitAsync(cells, 0, 0);
  console.log(waiting);
  waiting.value.then((result) => console.log("woken:", result, cells[0]));
  Atomics.waitAsync(cells, 1, 0, 10).value.then((result) => console.log("short wait:", result));
  Atomics.waitAsync(cells, 2, 0, 5000).value.then(() => console.log("never"));
  new Worker(__filename, { workerData: cells }).on("message", (count) => console.log("notified", count));
} else {
  setTimeout(() => {
    Atomics.store(workerData, 0, 7);
    const count = Atomics.notify(workerData, 0);
    setTimeout(() => parentPort.postMessage(count), 50);
  }, 100);
}
