// A question takes the next line. Lines that come before the next question go to 'line' listeners.
const { PassThrough } = require("node:stream");
const readline = require("node:readline/promises");
const input = new PassThrough();
const terminal = readline.createInterface({ input, output: process.stdout });
terminal.on("line", (line) => console.log("unasked:", line));
(async () => {
  console.log(await terminal.question("Name? "));
  console.log(await terminal.question("Town? "));
  terminal.close();
  await terminal.question("More? ").catch((error) => console.log(error.code));
})();
input.write("Ada\ntoo soon\n");
setTimeout(() => input.write("London\n"), 10);
