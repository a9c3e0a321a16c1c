const { Worker, isMainThread, parentPort } = require("node:worker_threads");

function fib(n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

if (isMainThread) {
  const worker = new Worker(__filename);
  const clock = setInterval(function tick() {
    console.log("the main thread is free");
  }, 200);
  worker.on("message", function report(result) {
    console.log("fib(40) =", result);
    clearInterval(clock);
  });
  worker.postMessage(40);
} else {
  parentPort.once("message", function compute(n) {
    parentPort.postMessage(fib(n));
  });
}
