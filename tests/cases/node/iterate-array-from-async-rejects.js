// When next() rejects, V8's Array.fromAsync closes the iterator and awaits that before it rejects.
const source = {
  [Symbol.asyncIterator]: () => ({
    next: () => Promise.reject("broken"),
    return() {
      console.log("closed");
      return { done: true };
    },
  }),
};
Array.fromAsync(source).catch((reason) => console.log("iterator", reason));
Array.fromAsync([Promise.reject("bad item")]).catch((reason) => console.log("array", reason));
let ticks = Promise.resolve();
for (let n = 1; n <= 6; n++) ticks = ticks.then(() => console.log("tick", n));
