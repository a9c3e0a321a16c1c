// Searching, filling, numbers and encodings.
const { isUtf8 } = require("node:buffer");
const text = Buffer.from("abcabcé");
console.log(text.indexOf("bc", 2), text.lastIndexOf("ab"), text.lastIndexOf("ab", -6), text.indexOf("é"), text.indexOf(99, -4));
console.log(text.includes("cb"), text.indexOf(""), text.toString("ascii"), text.toString("latin1"), isUtf8(text), isUtf8(text.subarray(0, 7)));
console.log(Buffer.alloc(8, "abc"), Buffer.alloc(6).fill("0102", 1, 4, "hex"), Buffer.from("aFz1", "hex"), Buffer.from("é€", "latin1"));
console.log(Buffer.from("YQ", "base64"), Buffer.from("YWJjZ", "base64"), Buffer.from("hé", "utf16le").swap16());
const numbers = Buffer.alloc(8);
console.log(numbers.writeIntBE(-70000, 0, 3), numbers.writeUIntLE(2 ** 33, 3, 5), numbers, numbers.readIntBE(0, 3), numbers.readUIntLE(3, 5));
console.log(numbers.readBigUInt64BE(), numbers.readFloatLE(), numbers.readInt16LE(1), Buffer.compare(text, numbers));
for (const mistake of [
  () => numbers.writeUInt8(256),
  () => numbers.writeIntBE(2 ** 40, 0, 5),
  () => numbers.writeBigUInt64LE(-1n),
  () => numbers.readUInt32BE(5),
  () => numbers.write("a", 9),
  () => numbers.subarray(1).swap32(),
]) {
  try {
    mistake();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
