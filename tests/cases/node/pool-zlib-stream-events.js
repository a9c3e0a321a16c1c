// A gzip stream sends its header after the first trip to the pool, and the rest when it is ended.
const zlib = require("node:zlib");
const { once } = require("node:events");
async function watch(stream, chunks) {
  const output = [];
  stream.on("data", (chunk) => console.log("data", chunk.length, output.push(chunk)));
  for (const name of ["finish", "end", "close"]) stream.on(name, () => console.log(name));
  for (const chunk of chunks) stream.write(chunk, () => console.log("written"));
  stream.end();
  await once(stream, "close").catch((error) => console.log(error.code));
  return Buffer.concat(output);
}
async function main() {
  const packed = await watch(zlib.createGzip(), ["one", "two"]);
  await watch(zlib.createDeflate(), ["one"]);
  await watch(zlib.createGzip(), []);
  console.log(`${await watch(zlib.createGunzip(), [packed])}`);
  await watch(zlib.createInflate(), [zlib.deflateSync(Buffer.alloc(40000))]);
  await watch(zlib.createGunzip(), ["not packed"]);
}
main();
