// A port keeps its messages while nothing listens, so `once` in a loop misses none.
const { Worker, isMainThread, parentPort } = require("node:worker_threads");
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on("message", (message) => console.log(message));
  for (const job of [1, undefined, 3]) worker.postMessage(job);
} else {
  (async () => {
    for (let i = 0; i < 3; i++) {
      const job = await new Promise((resolve) => parentPort.once("message", resolve));
      await new Promise((resolve) => setTimeout(resolve, 20));
      parentPort.postMessage(`did ${job}`);
    }
  })();
}
