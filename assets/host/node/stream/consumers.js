// `node:stream/consumers`: https://nodejs.org/api/webstreams.html#utility-consumers

/** @param {AsyncIterable<unknown>} stream */
async function blob(stream) {
  const parts = [];
  for await (const part of stream) parts.push(part);
  return new (require("web/blob").Blob)(parts);
}

/** @param {AsyncIterable<unknown>} stream */
async function arrayBuffer(stream) {
  return (await blob(stream)).arrayBuffer();
}

/** @param {AsyncIterable<unknown>} stream */
async function buffer(stream) {
  return require("node/buffer").Buffer.from(await arrayBuffer(stream));
}

/** @param {AsyncIterable<unknown>} stream */
async function bytes(stream) {
  return new Uint8Array(await arrayBuffer(stream));
}

/** @param {AsyncIterable<unknown>} stream */
async function text(stream) {
  const decoder = new (require("web/encoding").TextDecoder)();
  const parts = [];
  for await (const part of stream) parts.push(typeof part === "string" ? part : decoder.decode(part, { stream: true }));
  return parts.join("") + decoder.decode();
}

/** @param {AsyncIterable<unknown>} stream */
async function json(stream) {
  return JSON.parse(await text(stream));
}

module.exports = { arrayBuffer, blob, buffer, bytes, text, json };
