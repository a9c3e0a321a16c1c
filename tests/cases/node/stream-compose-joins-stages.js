// compose makes one duplex stream out of several, and a consumer gathers its text.
const { Readable, Transform, compose } = require("node:stream");
const { text } = require("node:stream/consumers");
const trim = new Transform({ transform: (chunk, encoding, done) => done(null, chunk.toString().trim()) });
const shout = compose(trim, async function* (words) {
  for await (const word of words) yield word.toString().toUpperCase();
});
shout.on("finish", () => console.log("finish")).on("end", () => console.log("end"));
text(Readable.from([" stop ", " go "]).pipe(shout)).then((all) => console.log(all));
