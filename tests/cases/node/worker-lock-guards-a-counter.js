// Three workers take turns at a lock made of Atomics, so no update is lost.
const { Worker, isMainThread, workerData } = require("node:worker_threads");
if (isMainThread) {
  const cells = new Int32Array(new SharedArrayBuffer(8));
  const ends = [1, 2, 3].map(() => new Promise((resolve) => new Worker(__filename, { workerData: cells }).on("exit", resolve)));
  Promise.all(ends).then(() => console.log(cells[1]));
} else {
  for (let i = 0; i < 20; i++) {
    while (Atomics.compareExchange(workerData, 0, 0, 1) !== 0) Atomics.wait(workerData, 0, 1);
    const seen = workerData[1];
    Atomics.wait(workerData, 0, 1, 1);
    workerData[1] = seen + 1;
    Atomics.store(workerData, 0, 0);
    Atomics.notify(workerData, 0, 1);
  }
}
