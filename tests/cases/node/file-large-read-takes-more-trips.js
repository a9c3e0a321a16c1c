const fs = require("fs");
const path = require("os").tmpdir() + "/large-read-case.txt";
fs.writeFileSync(path, "x".repeat(3_000_000));
fs.readFile(path, (_, data) => {
  console.log("whole", data.length);
  fs.unlinkSync(path);
});
fs.createReadStream(path).once("data", (chunk) => console.log("first chunk", chunk.length));
fs.readFile(__filename, () => {});
