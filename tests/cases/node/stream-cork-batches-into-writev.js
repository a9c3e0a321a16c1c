// Corked writes reach writev together, and final runs before 'finish'.
const { Writable } = require("node:stream");
const batcher = new Writable({
  writev(writes, done) {
    console.log("batch", writes.map(({ chunk }) => chunk.toString()).join("+"));
    setImmediate(done);
  },
  final(done) {
    console.log("final");
    done();
  },
});
batcher.on("finish", () => console.log("finish"));
batcher.cork();
for (const word of ["one", "two", "three"]) batcher.write(word, () => console.log("wrote", word));
console.log("buffered", batcher.writableLength);
process.nextTick(() => batcher.uncork());
setImmediate(() => batcher.end("four"));
