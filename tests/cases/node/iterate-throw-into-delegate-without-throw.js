// An iterator with no throw method is closed instead, and the generator waits for that before it fails.
let round = 0;
const count = () => round < 10 && Promise.resolve().then(() => (round++, count()));
count();
async function* relay(close) {
  yield* { [Symbol.asyncIterator]: () => ({ next: () => ({ value: 1 }), return: close }) };
}
const closers = {
  plain: () => ({ done: true }),
  slow: async () => (await null, await null, { done: true }),
  failing: () => Promise.reject("close failed"),
  absent: undefined,
};
for (const [name, close] of Object.entries(closers)) {
  const iterator = relay(close);
  iterator.next();
  iterator.throw("stop").catch((error) => console.log(name, round, error.name ?? error));
  iterator.return().then(({ done }) => console.log(name, round, done));
}

// A loop around the yield* is closed too, and waited for as well.
const endless = { [Symbol.asyncIterator]: () => ({ next: () => ({ value: 1 }), return: closers.plain }) };
const looping = (async function* () {
  for await (const _ of [1]) yield* endless;
})();
looping.next();
looping.throw("stop").catch((error) => console.log("in a loop", round, error.name));
