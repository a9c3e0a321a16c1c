// Each file operation completes in a task of its own.
const fs = require("node:fs");
const path = require("node:path");
const directory = fs.mkdtempSync(path.join(require("node:os").tmpdir(), "case-"));
const at = (name) => path.join(directory, name);
fs.writeFile(at("a.txt"), "하나", async (...outcome) => {
  console.log("written:", outcome);
  setImmediate(() => console.log("immediate"));
  process.nextTick(() => console.log("tick"));
  await fs.promises.appendFile(at("a.txt"), " two");
  await fs.promises.mkdir(at("x/y"), { recursive: true });
  await fs.promises.copyFile(at("a.txt"), at("x/b.txt"));
  await fs.promises.rename(at("x"), at("z"));
  console.log(await fs.promises.readdir(directory, { recursive: true }));
  console.log(await fs.promises.readFile(at("z/b.txt")), fs.readFileSync(at("a.txt"), "utf8"));
  fs.stat(at("a.txt"), (error, stats) => {
    console.log(error, stats.size, stats.isFile(), stats.isDirectory());
    fs.rmSync(directory, { recursive: true });
    console.log(fs.existsSync(directory));
  });
});
console.log("script ends");
