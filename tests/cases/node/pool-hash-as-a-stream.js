// A hash is also a Transform stream, whose one chunk is the digest.
const { createHash, createHmac } = require("node:crypto");
const { Readable } = require("node:stream");
const { pipeline } = require("node:stream/promises");
const hash = createHash("md5");
hash.on("readable", () => console.log("readable", hash.read()));
hash.write("one");
hash.end("two");
console.log("ended");
async function main() {
  const piped = createHash("sha1");
  await pipeline(Readable.from(["one", "two"]), piped);
  console.log(piped.digest("hex"));
  for await (const text of Readable.from(["one"]).pipe(createHmac("md5", "key")).setEncoding("hex")) console.log(text);
}
main();
