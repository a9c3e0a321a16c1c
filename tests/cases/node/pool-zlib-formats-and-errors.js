// Each format's header, and what damaged data is called.
const zlib = require("node:zlib");
const packed = zlib.gzipSync("hello");
console.log(packed, zlib.deflateSync("hello"), zlib.deflateRawSync("hello"), zlib.gzipSync(""));
console.log(zlib.gzipSync("a", { level: 9 }), zlib.deflateSync("a", { level: 1 }), zlib.deflateSync("a", { level: 0 }));
console.log(`${zlib.unzipSync(packed)} ${zlib.unzipSync(zlib.deflateSync("again"))}`);
console.log(`${zlib.gunzipSync(Buffer.concat([packed, packed]))}`);
for (const mistake of [
  () => zlib.gunzipSync(packed.subarray(0, 14)),
  () => zlib.gunzipSync(packed.subarray(0, 22)),
  () => zlib.gunzipSync(""),
  () => zlib.inflateSync(packed),
  () => zlib.inflateRawSync("not packed"),
  () => zlib.gunzipSync(Buffer.from(packed).fill(0, 18, 19)),
  () => zlib.gzipSync(5),
  () => zlib.gzipSync("a", { level: 10 }),
  () => zlib.gzip("a"),
]) {
  try {
    mistake();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
