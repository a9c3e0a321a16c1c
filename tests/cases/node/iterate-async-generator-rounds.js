// How many rounds of microtasks pass as async generators delegate twice, or are closed inside a loop.
let round = 0;
const count = () => round < 20 && Promise.resolve().then(() => (round++, count()));
count();
const report = (label) => () => console.log(label, round);
const finished = { [Symbol.asyncIterator]: () => ({ next: () => ({ done: true }) }) };
async function* twice() {
  yield* finished;
  yield* finished;
}
twice().next().then(report("twice"));

async function* over(items) {
  for await (const item of items) yield item;
}
async function* loopInFinally() {
  try {
    yield 1;
  } finally {
    for await (const item of over([])) yield item;
  }
}
const generators = { array: over([1, 2]), generator: over(new Set([1]).values().map(String)), finally: loopInFinally() };
for (const [name, generator] of Object.entries(generators)) {
  generator.next();
  generator.return().then(report(name));
}
