// While the script blocks, the pool opens and empties the file, but the write needs a turn of the loop.
const fs = require("node:fs");
fs.writeFileSync("half.txt", "old");
fs.writeFile("half.txt", "new", () => {
  console.log("then:", JSON.stringify(fs.readFileSync("half.txt", "utf8")));
  fs.unlinkSync("half.txt");
});
const end = Date.now() + 30;
while (Date.now() < end);
console.log("now:", JSON.stringify(fs.readFileSync("half.txt", "utf8")));
