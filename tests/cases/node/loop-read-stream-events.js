// A read stream opens, reads each chunk, finds the end and closes in tasks of their own.
const fs = require("node:fs");
const directory = fs.mkdtempSync(`${require("node:os").tmpdir()}/case-`);
fs.writeFileSync(`${directory}/a.txt`, "가나다 abc");
const stream = fs.createReadStream(`${directory}/a.txt`, { highWaterMark: 4, encoding: "utf8" });
for (const type of ["resume", "open", "ready", "data", "end", "close"]) {
  stream.on(type, (value) => {
    console.log(type, type === "data" ? value : stream.bytesRead);
    if (type !== "resume") setImmediate(() => console.log("  immediate after", type));
    Promise.resolve().then(() => console.log("  promise after", type));
    process.nextTick(() => console.log("  tick after", type));
  });
}
stream.on("close", () => {
  fs.rmSync(directory, { recursive: true });
  fs.createReadStream("no-such-file")
    .on("error", (error) => console.log(error.message))
    .on("close", () => console.log("closed without opening"));
});
console.log("script ends", stream.pending);
