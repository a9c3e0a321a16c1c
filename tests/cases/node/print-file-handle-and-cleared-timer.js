// A closed FileHandle and a cleared Timeout print with Node's own fields.
const { inspect } = require("node:util");
const timer = setTimeout(() => {}, 50, "argument");
clearTimeout(timer);
console.log(inspect(timer).replace(/(_idleStart): \d+/, "$1: …"));
require("node:fs/promises").open(__filename).then(async (handle) => {
  await handle.close();
  console.log(handle);
});
