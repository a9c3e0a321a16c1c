// `data:` and `blob:` URLs, which answer without the network.
const host = require("host");

/** @returns {Partial<import("./network").Reply>} */
function answer({ protocol, href }) {
  const content = protocol === "blob:" ? readBlobUrl(href) : readDataUrl(href);
  if (!content) return { latency_ms: 0, fails: true };
  return { latency_ms: 0, headers: { "content-type": content.type }, body: content.text };
}

function readBlobUrl(href) {
  const blob = require("web/bulletin").read("blob").get(href);
  return blob && { type: blob.type, text: host.decode(require("web/blob").bytesOf(blob), "utf8") };
}

function readDataUrl(href) {
  const match = /^data:([^,]*?)(;base64)?,([^#]*)/.exec(href);
  if (!match) return undefined;
  const [, type, isBase64, encoded] = match;
  const payload = require("web/form-encoding").percentDecode(encoded);
  const text = isBase64 ? host.decode(host.encode(payload, "base64"), "utf8") : payload;
  return { type: type || "text/plain;charset=US-ASCII", text };
}

module.exports = { answer };
