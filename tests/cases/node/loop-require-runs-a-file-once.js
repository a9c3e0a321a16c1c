// require runs a file at once, and only the first time.
const fs = require("node:fs");
const directory = fs.mkdtempSync(`${require("node:os").tmpdir()}/case-`);
fs.writeFileSync(`${directory}/settings.json`, '{ "retries": 3 }');
fs.writeFileSync(`${directory}/lib.js`, 'console.log("lib runs"); exports.settings = require("./settings");');
process.nextTick(() => console.log("tick"));
console.log(require(`${directory}/lib`), require(`${directory}/lib.js`) === require(`${directory}/lib`));
fs.rmSync(directory, { recursive: true });
try {
  require("./no-such-file");
} catch (error) {
  console.log(error.code, error.message.split("\n")[0]);
}
