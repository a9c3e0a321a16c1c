const { createInterface } = require("node:readline");
const { Worker, isMainThread } = require("node:worker_threads");

if (isMainThread) {
  new Worker(__filename).on("exit", (status) => console.log("exit", status));
} else {
  createInterface({ input: process.stdin })
    .on("line", (line) => console.log("line", line))
    .on("close", () => console.log("no more lines"));
}
