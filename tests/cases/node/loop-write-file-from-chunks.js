// The promise form of writeFile takes any iterable, and a recursive mkdir names the first folder that it made.
const fs = require("node:fs");
const directory = fs.mkdtempSync(`${require("node:os").tmpdir()}/case-`);
const file = `${directory}/a.txt`;
async function* lines() {
  console.log("first chunk asked for:", fs.readFileSync(file, "utf8"));
  yield "c";
  console.log("second chunk asked for:", fs.readFileSync(file, "utf8"));
  yield Buffer.from("d");
}
(async () => {
  await fs.promises.writeFile(file, ["a", "b"]);
  const appended = fs.promises.appendFile(file, lines());
  console.log("started");
  console.log(await appended, fs.readFileSync(file, "utf8"));
  await fs.promises.writeFile(file, [1]).catch((error) => console.log(error.code));
  await fs.promises.writeFile(file, {}).catch((error) => console.log(error.code));
  for (const path of ["a/b", "a/b", "./c/d/", "a/../e/f", "g/"]) {
    console.log(fs.mkdirSync(`${directory}/${path}`, { recursive: true })?.slice(directory.length));
  }
  fs.rmSync(directory, { recursive: true });
})();
