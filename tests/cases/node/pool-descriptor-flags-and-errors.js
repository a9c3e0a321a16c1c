// What each flag allows, and what Node.js says when it is not allowed.
const fs = require("node:fs");
function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.code, error.message);
  }
}
fs.writeFileSync("descriptor-flags.txt", "one");
const appending = fs.openSync("descriptor-flags.txt", "a");
const reading = fs.openSync("descriptor-flags.txt");
attempt(() => fs.writeSync(appending, "two", 0));
attempt(() => fs.readFileSync(reading, "utf8"));
attempt(() => fs.readSync(appending, Buffer.alloc(1)));
attempt(() => fs.writeSync(reading, "x"));
attempt(() => fs.ftruncateSync(reading));
attempt(() => fs.readSync(reading, Buffer.alloc(2), 0, 3));
attempt(() => fs.readSync(reading, "text", 0, 3));
attempt(() => fs.openSync("descriptor-flags.txt", "wx"));
attempt(() => fs.openSync("descriptor-flags.txt", "q"));
attempt(() => fs.openSync(".", "w"));
attempt(() => fs.closeSync("3"));
attempt(() => fs.closeSync(reading));
attempt(() => fs.closeSync(reading));
attempt(() => fs.openSync("descriptor-flags.txt") === reading);
fs.writeFileSync("descriptor-flags.txt", "ON", { flag: "r+" });
fs.truncateSync("descriptor-flags.txt", 4);
fs.chmodSync("descriptor-flags.txt", 0o600);
fs.utimesSync("descriptor-flags.txt", 1, new Date(5000));
const { mode, mtimeMs } = fs.statSync("descriptor-flags.txt");
console.log(mode.toString(8), mtimeMs, fs.readFileSync("descriptor-flags.txt", "utf8"));
fs.rmSync("descriptor-flags.txt");
fs.writeSync(1, Buffer.from("straight to stdout\n"));
