// A Console writes each line to the stream that it was given.
const { Console } = require("node:console");
const plain = new Console({ stdout: process.stdout });
plain.log("%s is %d", "a", 1, { b: [2] });
plain.error("errors share the one stream");
const { info, warn } = new Console(process.stdout, process.stderr);
info("detached");
warn("not on stdout");
try {
  console.log(new Console({}));
} catch (error) {
  console.log(`${error}`);
}
