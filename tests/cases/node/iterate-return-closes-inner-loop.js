// Ending a generator that is paused inside a loop also closes the iterator of that loop.
function* source(name) {
  try {
    yield 1;
    yield 2;
  } finally {
    console.log("cleanup", name);
  }
}
function* doubled(items) {
  for (const item of items) yield item * 2;
}
async function* doubledLater(items) {
  for await (const item of items) yield item * 2;
}
const [first] = doubled(source("sync"));
console.log("first", first);
(async () => {
  for await (const item of doubledLater(source("async"))) {
    console.log("item", item);
    break;
  }
  console.log("done");
})();
