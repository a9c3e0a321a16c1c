// After a write that ends at once, a stream of objects takes one tick more to finish than a stream of bytes.
const { Writable } = require("node:stream");
for (const objectMode of [true, false]) {
  const sink = new Writable({ objectMode, write: (chunk, encoding, done) => done() });
  sink.end("x", () => console.log("finished, objectMode", objectMode));
}
(function round(n) {
  console.log("tick", n);
  if (n < 3) process.nextTick(round, n + 1);
})(0);
