// A pipe copies chunk by chunk, holds the reader back while the writer is full, and ends a file but not stdout.
const fs = require("node:fs");
const directory = fs.mkdtempSync(`${require("node:os").tmpdir()}/case-`);
fs.writeFileSync(`${directory}/a.txt`, "하나 둘 셋\n");
const source = fs.createReadStream(`${directory}/a.txt`, { highWaterMark: 4 });
const copy = fs.createWriteStream(`${directory}/b.txt`, { highWaterMark: 2 });
source.once("pause", () => console.log("held back:", copy.writableNeedDrain));
for (const type of ["pipe", "finish", "unpipe", "close"]) copy.on(type, () => console.log(type));
source.pipe(copy).on("close", () => {
  const shown = fs.createReadStream(`${directory}/b.txt`, { highWaterMark: 2 });
  shown.pipe(process.stdout);
  shown.on("close", () => {
    console.log("stdout is still open");
    fs.rmSync(directory, { recursive: true });
  });
});
console.log("script ends");
