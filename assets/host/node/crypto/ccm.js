// Counter with CBC-MAC: https://www.rfc-editor.org/rfc/rfc3610
const host = require("host");
const { Buffer } = require("node/buffer");

const BLOCK = 16;
/** From this length, the associated data's own length takes six bytes. */
const LONG_ASSOCIATED = 0xff00;

/** @type {(nonce: Uint8Array, flags: number, number: number) => Uint8Array} */
function numberedBlock(nonce, flags, number) {
  const block = Buffer.alloc(BLOCK);
  block.writeUInt32BE(number, BLOCK - 4);
  block.set([flags | (BLOCK - 2 - nonce.length), ...nonce]);
  return block;
}

/** @type {(...parts: Uint8Array[]) => Uint8Array} */
function padded(...parts) {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat(parts, Math.ceil(length / BLOCK) * BLOCK);
}

/** @type {(key: Uint8Array, nonce: Uint8Array, bytes: Uint8Array) => Uint8Array} Encrypts or decrypts a whole message. */
const convert = (key, nonce, bytes) => host.aesStream("ctr", key, numberedBlock(nonce, 0, 1), bytes, 0);

/** @type {(key: Uint8Array, nonce: Uint8Array, plain: Uint8Array, associated: Uint8Array, length: number) => Uint8Array} */
function tag(key, nonce, plain, associated, length) {
  const size = Buffer.from([0xff, 0xfe, 0, 0, 0, 0]);
  size.writeUInt32BE(associated.length, 2);
  const parts = [numberedBlock(nonce, (associated.length > 0 ? 0x40 : 0) | ((length - 2) << 2), plain.length)];
  if (associated.length > 0) parts.push(padded(size.subarray(associated.length < LONG_ASSOCIATED ? 4 : 0), associated));
  const chain = host.aesBlocks("encrypt", key, new Uint8Array(BLOCK), padded(...parts, plain));
  return host.aesStream("ctr", key, numberedBlock(nonce, 0, 0), chain.slice(-BLOCK), 0).subarray(0, length);
}

module.exports = { convert, tag };
