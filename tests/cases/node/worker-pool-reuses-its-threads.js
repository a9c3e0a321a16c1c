// Five jobs share two workers; the results keep the order of the jobs.
const { Worker, isMainThread, parentPort } = require("node:worker_threads");
if (isMainThread) {
  const workers = [new Worker(__filename), new Worker(__filename)];
  const idle = [...workers];
  const waiting = [];
  const run = (n) => new Promise((resolve) => { waiting.push({ n, resolve }); next(); });
  function next() {
    if (!idle.length || !waiting.length) return;
    const [worker, { n, resolve }] = [idle.pop(), waiting.shift()];
    worker.once("message", (result) => { resolve(result); idle.push(worker); next(); });
    worker.postMessage(n);
  }
  Promise.all([5, 6, 7, 8, 9].map(run)).then(async (results) => {
    console.log(results);
    console.log(await Promise.all(workers.map((worker) => worker.terminate())));
  });
} else {
  const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
  parentPort.on("message", (n) => parentPort.postMessage(fib(n)));
}
