// ReadableStream.from asks its generator for a value only when somebody reads.
const { ReadableStream } = require("node:stream/web");
let round = 0;
(function count() { if (++round < 60) Promise.resolve().then(count); })();
async function* letters() {
  try {
    for (const letter of "abc") { console.log("yield", letter, round); yield letter; }
  } finally {
    console.log("finally", round);
  }
}
const stream = ReadableStream.from(letters());
const reader = stream.getReader();
reader.read().then((result) => { console.log(result, round); return reader.cancel(); }).then(() => console.log(stream, round));
