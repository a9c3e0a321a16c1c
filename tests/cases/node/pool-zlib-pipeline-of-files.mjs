// A file of several chunks goes through gzip and back unchanged.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
const original = randomBytes(300000);
fs.writeFileSync("zlib-in.bin", original);
await pipeline(fs.createReadStream("zlib-in.bin"), createGzip(), fs.createWriteStream("zlib-in.gz"));
await pipeline(fs.createReadStream("zlib-in.gz"), createGunzip(), fs.createWriteStream("zlib-out.bin"));
console.log(fs.readFileSync("zlib-out.bin").equals(original));
for (const name of ["zlib-in.bin", "zlib-in.gz", "zlib-out.bin"]) fs.rmSync(name);
