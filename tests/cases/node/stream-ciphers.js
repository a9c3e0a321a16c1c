const { createCipheriv, createDecipheriv } = require("crypto");
const { Readable, pipeline } = require("stream");
const bytes = (length, seed) => Buffer.from(Array.from({ length }, (_, index) => index * 7 + seed));
const text = "Thirty-two bytes, to the letter. 그리고 조금 더.";

for (const [name, keyLength, ivLength] of [
  ["aes-256-cbc", 32, 16],
  ["aes192", 24, 16],
  ["aes-128-ecb", 16, 0],
  ["aes-256-ctr", 32, 16],
  ["aes-256-gcm", 32, 12],
  ["aes-128-gcm", 16, 16],
]) {
  const secrets = [bytes(keyLength, 1), ivLength ? bytes(ivLength, 2) : null];
  const [cipher, decipher] = [createCipheriv(name, ...secrets), createDecipheriv(name, ...secrets)];
  if (name.endsWith("gcm")) for (const each of [cipher, decipher]) each.setAAD(Buffer.from("header"));
  const parts = [cipher.update(text.slice(0, 21), "utf8", "base64"), cipher.update(text.slice(21), "utf8", "base64"), cipher.final("base64")];
  console.log(name, parts.join("|"));
  if (name.endsWith("gcm")) {
    console.log(cipher.getAuthTag().toString("hex"));
    decipher.setAuthTag(cipher.getAuthTag());
  }
  const sealed = Buffer.from(parts.join(""), "base64");
  console.log([decipher.update(sealed.subarray(0, 32), null, "utf8"), decipher.update(sealed.subarray(32), null, "utf8"), decipher.final("utf8")].join("|"));
}

const [key, iv] = [bytes(32, 1), bytes(16, 2)];
const finish = (cipher, input) => (cipher.update(input), cipher.final());
for (const mistake of [
  () => createCipheriv("aes-256-cbc", "short", iv),
  () => createCipheriv("aes-256-cbc", key, "short"),
  () => createCipheriv("rot13", key, iv),
  () => finish(createDecipheriv("aes-256-cbc", key, iv), bytes(16, 3)),
  () => finish(createDecipheriv("aes-256-cbc", key, iv), bytes(5, 3)),
  () => finish(createCipheriv("aes-256-cbc", key, iv).setAutoPadding(false), "odd"),
  () => finish(createDecipheriv("aes-256-gcm", key, iv).setAuthTag(iv), "forged"),
  () => createCipheriv("aes-256-gcm", key, iv).getAuthTag(),
]) {
  try {
    mistake();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const decipher = createDecipheriv("aes-256-cbc", key, iv).setEncoding("utf8");
decipher.on("data", (chunk) => console.log("data", chunk));
pipeline(Readable.from([text, "!"]), createCipheriv("aes-256-cbc", key, iv), decipher, (error) => console.log("done", error));
setImmediate(() => console.log("immediate"));
