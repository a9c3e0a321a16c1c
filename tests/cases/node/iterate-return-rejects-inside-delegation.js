let round = 0;
const log = (text) => console.log(round, text);
const counter = (methods) => ({
  [Symbol.asyncIterator]() { return this; },
  next(value) { log(`next ${value}`); return { value: 1, done: false }; },
  ...methods,
});

async function interrupt(inner) {
  round = 0;
  (function count() { if (round++ < 14) queueMicrotask(count); })();
  const outer = (async function* () { yield* inner; })();
  await outer.next();
  log(JSON.stringify(await outer.return(Promise.reject("reason"))));
  await outer.throw("thrown").then(({ value }) => log(value), (error) => log(error.name ?? error));
  await new Promise((resolve) => setTimeout(resolve));
}

(async () => {
  await interrupt(counter({ throw: (value) => ({ value, done: false }) }));
  await interrupt(counter({ return: () => (log("return"), { done: true }) }));
  await interrupt((function* () { yield 1; yield 2; })());
  await interrupt((async function* () { yield 1; yield 2; })());
})();
