// A sleep with a signal settles several microtasks later than a plain one would.
const { setTimeout: sleep, setImmediate: nextTurn, setInterval: every } = require("node:timers/promises");
const controller = new AbortController();
const { signal } = controller;
const report = (label) => (error) => console.log(label, error.code);
sleep(1000, null, { signal }).catch(report("sleep"));
nextTurn(null, { signal }).catch(report("immediate"));
every(1000, null, { signal }).next().catch(report("interval"));
controller.abort();
sleep(1000, null, { signal }).catch(report("already aborted"));
sleep("soon").catch(report("bad delay"));
let counter = Promise.resolve();
for (let n = 1; n <= 7; n++) counter = counter.then(() => console.log("microtask", n));
