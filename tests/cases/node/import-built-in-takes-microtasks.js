function count(label, promise) {
  let rounds = 0;
  let isOver = false;
  const done = promise.then(() => ((isOver = true), console.log(label, rounds)));
  (function next() {
    if (!isOver && rounds++ < 50) Promise.resolve().then(next);
  })();
  return done;
}
setImmediate(() => console.log("immediate"));
count("first", import("node:os")).then(() => count("again", import("node:os")));
