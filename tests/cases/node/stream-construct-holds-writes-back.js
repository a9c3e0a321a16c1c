// Nothing is written before construct calls back, and destroy waits for it too.
const { Writable } = require("node:stream");
class Log extends Writable {
  _construct(done) {
    console.log("opening");
    setTimeout(done, 10);
  }
  _write(chunk, encoding, done) {
    console.log("write", chunk.toString());
    done();
  }
  _destroy(error, done) {
    console.log("closing", error?.message);
    done(error);
  }
}
new Log().on("close", () => console.log("first closed")).end("entry");
new Log().on("error", (error) => console.log("second failed:", error.message)).destroy(new Error("no room"));
console.log("script ends");
