const { Readable, Writable } = require("node:stream");

let count = 0;
const fast = new Readable({
  objectMode: true,
  highWaterMark: 4,
  read() {
    this.push(++count > 10 ? null : count);
  },
});
const slow = new Writable({
  objectMode: true,
  highWaterMark: 3,
  write(chunk, _, done) {
    console.log("writing", chunk);
    setTimeout(done, 100);
  },
});
fast.pipe(slow);
