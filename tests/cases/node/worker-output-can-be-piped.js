// With the stdout option, what a worker prints comes as a stream.
const { Worker, isMainThread } = require("node:worker_threads");
if (isMainThread) {
  const worker = new Worker(__filename, { stdout: true });
  let text = "";
  worker.stdout.on("data", (chunk) => (text += chunk)).on("end", () => console.log(JSON.stringify(text)));
} else {
  console.log("one");
  console.log("two");
}
