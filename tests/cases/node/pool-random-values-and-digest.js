// Which of crypto's functions answer from the pool, and which at once or in a tick.
const crypto = require("node:crypto");
const { promisify } = require("node:util");
async function when(name, start) {
  let hasTicked = false;
  const answer = start();
  Promise.resolve().then(() => process.nextTick(() => Promise.resolve().then(() => process.nextTick(() => (hasTicked = true)))));
  const value = await answer;
  console.log(name, hasTicked ? "from the pool" : "soon");
  await new Promise(setImmediate);
  return value;
}
async function main() {
  await when("first randomInt", () => promisify(crypto.randomInt)(6));
  console.log(await when("second randomInt", () => promisify(crypto.randomInt)(5, 6)));
  const filled = await when("randomFill", () => promisify(crypto.randomFill)(Buffer.alloc(20), 2, 16));
  console.log(filled.readUInt16BE(0), filled.readUInt16BE(18), filled.some(Boolean));
  console.log(await when("scrypt", () => promisify(crypto.scrypt)("a", "b", 4)));
  console.log(Buffer.from(await when("digest", () => crypto.subtle.digest("SHA-1", Buffer.from("a")))));
  console.log(crypto.webcrypto === globalThis.crypto, crypto.randomUUID().length);
}
main();
