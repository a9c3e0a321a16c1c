// A descriptor keeps a position unless one is given, holds any bytes, and outlives its file's name.
const fs = require("node:fs");
const { promisify } = require("node:util");
const fd = fs.openSync("descriptor-bytes.bin", "w+");
console.log(fs.writeSync(fd, Buffer.from([0, 255, 128, 10])), fs.writeSync(fd, "é!"), fs.writeSync(fd, "ff", 9, "hex"));
console.log(fs.readFileSync("descriptor-bytes.bin"));
fs.ftruncateSync(fd, 2);
fs.ftruncateSync(fd, 4);
fs.unlinkSync("descriptor-bytes.bin");
async function main() {
  console.log(await promisify(fs.read)(fd, Buffer.alloc(6, 1), 1, 5, 0));
  console.log(await promisify(fs.write)(fd, Buffer.from("abcd"), 1, 2));
  console.log(await promisify(fs.writev)(fd, [Buffer.from("x"), Buffer.from("yz")], 0));
  console.log(await promisify(fs.read)(fd, { buffer: Buffer.alloc(10), position: 0 }));
  console.log((await promisify(fs.fstat)(fd)).size, await promisify(fs.readFile)(fd, "utf8"));
  await promisify(fs.close)(fd);
  fs.read(fd, Buffer.alloc(1), 0, 1, null, (error, count, buffer) => console.log(error.message, count, buffer));
}
main();
