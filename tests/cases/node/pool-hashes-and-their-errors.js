// Hashes are computed at once, on the program's own thread.
const crypto = require("node:crypto");
for (const name of ["md5", "sha1", "SHA256", "sha-384", "RSA-SHA512"]) console.log(crypto.createHash(name).update("a").digest("base64"));
const hash = crypto.createHash("sha256").update("61", "hex");
console.log(hash.copy().update(Buffer.from("b")).digest("hex") === crypto.hash("sha256", "ab"), hash.digest());
const hmac = crypto.createHmac("sha1", "key").update("text");
console.log(hmac.digest("base64url"), hmac.digest("hex").length);
console.log(crypto.scryptSync("a", "b", 8, { N: 16 }), crypto.timingSafeEqual(Buffer.from("a"), Buffer.from("b")));
for (const mistake of [
  () => hash.digest(),
  () => crypto.createHash("nope"),
  () => crypto.hash("nope", "a"),
  () => crypto.createHmac("nope", "key"),
  () => crypto.createHmac("md5"),
  () => crypto.createHash("md5").update(1),
  () => crypto.pbkdf2("a", "b", 1, 8, () => {}),
  () => crypto.pbkdf2("a", "b", 1, 8, "md5"),
  () => crypto.pbkdf2Sync("a", "b", 0, 8, "md5"),
  () => crypto.pbkdf2Sync(1, "b", 1, 8, "md5"),
  () => crypto.scryptSync("a", "b", 8, { N: 3 }),
  () => crypto.scryptSync("a", "b", 8, { N: 32768 }),
  () => crypto.timingSafeEqual(Buffer.from("a"), Buffer.from("ab")),
  () => crypto.timingSafeEqual("a", "a"),
  () => crypto.randomBytes(-1),
  () => crypto.randomInt(3, 3),
]) {
  try {
    mistake();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
