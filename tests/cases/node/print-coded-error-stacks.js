// Node's own errors name their code in the stack, and those of fs/promises have frames where a callback's have none.
const assert = require("node:assert");
const fs = require("node:fs");
const describe = (error) => console.log(error.name, "|", error.stack.split("\n")[0], "|", error.stack.includes("  at "));
const attempts = [() => assert.equal(1, 2), () => assert.fail("costs $&"), () => setTimeout("later")];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    describe(error);
  }
}
fs.readFile("no-such-file", (error) => {
  describe(error);
  fs.promises.readFile("no-such-file").catch(describe);
});
