// Each file function needs a turn of the loop for each of its trips to the pool.
const fs = require("node:fs");
const { setImmediate: nextTurn } = require("node:timers/promises");
async function countTurns(name, start) {
  await nextTurn();
  let turns = 0;
  let done = false;
  start(() => (done = true));
  while (!done) {
    const end = Date.now() + 15;
    while (Date.now() < end);
    await nextTurn();
    turns++;
  }
  console.log(name, "turns:", turns);
}
(async () => {
  const calls = [
    ["mkdir", "turns/a", { recursive: true }], ["appendFile", "turns/f", "hi"], ["writeFile", "turns/empty", ""],
    ["readFile", "turns/empty"], ["readFile", "turns"], ["writeFile", "turns/no/f", "hi"], ["copyFile", "turns/f", "turns/g"],
    ["rename", "turns/g", "turns/h"], ["readdir", "turns"], ["access", "turns"], ["rm", "turns/h"], ["rm", "turns/no"],
    ["rm", "turns/no", { force: true }], ["rmdir", "turns/a"],
  ];
  for (const isPromised of [false, true]) {
    for (const [name, ...args] of calls) {
      await countTurns(`${name} ${args[0]}`, (done) => (isPromised ? fs.promises[name](...args).then(done, done) : fs[name](...args, done)));
    }
    fs.rmSync("turns", { recursive: true });
  }
})();
