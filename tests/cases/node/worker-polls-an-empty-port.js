const { Worker, isMainThread, parentPort, receiveMessageOnPort } = require("node:worker_threads");

if (isMainThread) {
  const worker = new Worker(__filename).on("message", console.log);
  setTimeout(() => worker.postMessage("work"), 1500);
} else {
  let letter;
  while (!letter) letter = receiveMessageOnPort(parentPort);
  parentPort.postMessage(`found ${letter.message}`);
}
