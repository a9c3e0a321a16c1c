const { Worker, isMainThread } = require("node:worker_threads");

if (isMainThread) {
  new Worker(__filename).on("online", () => console.log("online")).on("exit", (status) => console.log("exit", status));
} else {
  console.log("working");
}
