// A write stream queues until its file is open, asks for a pause when full, and finishes before it closes.
const fs = require("node:fs");
const directory = fs.mkdtempSync(`${require("node:os").tmpdir()}/case-`);
const stream = fs.createWriteStream(`${directory}/a.txt`, { highWaterMark: 4 });
const report = (label) => () => {
  console.log(label, stream.bytesWritten, stream.writableLength);
  setImmediate(() => console.log("  immediate after", label));
  Promise.resolve().then(() => console.log("  promise after", label));
  process.nextTick(() => console.log("  tick after", label));
};
for (const type of ["open", "ready", "drain", "finish", "close"]) stream.on(type, report(type));
console.log(stream.write("ab", report("first written")), stream.write(Buffer.from("cd"), report("second written")));
stream.once("drain", () => stream.end("끝", report("ended")));
stream.on("close", () => {
  console.log(fs.readFileSync(`${directory}/a.txt`, "utf8"));
  stream.write("late", (error) => console.log(error.code));
  fs.rmSync(directory, { recursive: true });
  const failing = fs.createWriteStream(`${directory}/a.txt`).on("error", (error) => console.log("error", error.code));
  failing.write("lost", (error) => console.log("not written", error.code));
});
