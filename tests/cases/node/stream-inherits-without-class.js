// The style from before classes: util.inherits, and a call of the parent constructor.
const { Readable, Transform, Writable } = require("stream");
const util = require("util");
function Counter() {
  Readable.call(this, { objectMode: true });
  this.count = 0;
}
util.inherits(Counter, Readable);
Counter.prototype._read = function () {
  this.push(this.count < 3 ? ++this.count : null);
};
const square = Transform({ objectMode: true });
square._transform = (n, encoding, done) => done(null, `${n * n}\n`);
square._flush = (done) => done(null, "no more\n");
console.log(square instanceof Readable, square instanceof Writable);
new Counter().pipe(square).on("end", () => console.log("end")).pipe(process.stdout);
