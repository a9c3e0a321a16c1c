// A watcher hears of changes in a later poll phase, and keeps the process running until it is closed.
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
fs.mkdirSync("watched");
const watcher = fs.watch("watched", (event, name) => console.log(event, name));
watcher.on("close", () => console.log("closed"));
async function main() {
  for (const change of [
    () => fs.writeFileSync("watched/a.txt", "new"),
    () => fs.writeFileSync("watched/a.txt", "again"),
    () => fs.promises.appendFile("watched/a.txt", "more"),
    () => fs.renameSync("watched/a.txt", "watched/b.txt"),
    () => fs.unlinkSync("watched/b.txt"),
  ]) {
    change();
    console.log("asked");
    await sleep(50);
  }
  watcher.close();
  fs.rmdirSync("watched");
}
main();
