// A file error names its code, the system call and the path as it was given.
const fs = require("node:fs");
const attempts = [
  () => fs.readFileSync("no-such-folder/a.txt"),
  () => fs.writeFileSync("no-such-folder/a.txt", "text"),
  () => fs.statSync("no-such-folder"),
  () => fs.readdirSync("no-such-folder"),
  () => fs.unlinkSync("no-such-folder"),
  () => fs.renameSync("no-such-folder", "another"),
  () => fs.mkdirSync("."),
  () => fs.readFileSync("."),
  () => fs.readFile("no-such-folder/a.txt", "utf8"),
  () => fs.writeFileSync("no-such-folder/a.txt", { not: "text" }),
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    console.log(error.message, JSON.stringify(error));
  }
}
