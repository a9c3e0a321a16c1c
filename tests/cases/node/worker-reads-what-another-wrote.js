// The threads share one file system.
const { Worker, isMainThread } = require("node:worker_threads");
const fs = require("node:fs");
if (isMainThread) {
  fs.writeFileSync("worker-input.txt", "abc");
  new Worker(__filename).on("exit", () => {
    console.log(fs.readFileSync("worker-output.txt", "utf8"), fs.existsSync("worker-input.txt"));
    console.log(fs.readdirSync(".").filter((name) => name.endsWith("put.txt")));
    fs.unlinkSync("worker-output.txt");
  });
} else {
  fs.promises.readFile("worker-input.txt", "utf8").then((text) => {
    fs.createWriteStream("worker-output.txt").end(text.toUpperCase(), () => fs.unlinkSync("worker-input.txt"));
  });
}
