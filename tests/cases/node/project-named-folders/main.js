const fs = require("fs");
const path = require("path");

function walk(folder) {
  for (const item of fs.readdirSync(folder, { withFileTypes: true })) {
    if (item.isDirectory()) walk(`${folder}/${item.name}`);
    else console.log(folder, item.name);
  }
}
walk("./notes");

const data = path.join(__dirname, "data");
console.log(fs.existsSync(data), fs.readFileSync(path.join(data, "store.txt"), "utf8").trim());
fs.mkdir("./notes", (error) => console.log(error.code));
