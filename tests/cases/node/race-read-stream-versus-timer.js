// A stream's opening races with the first timeout. Printing waits until the end, since it would give the timer time.
const seen = [];
process.on("exit", () => console.log(seen.join(" ")));
const stream = require("node:fs").createReadStream(__filename);
for (const type of ["open", "data", "end", "close"]) stream.on(type, () => seen.push(type));
setTimeout(() => seen.push("timeout"), 0);
