// https://w3c.github.io/FileAPI/#blob-get-stream
const host = require("host");
const { READ_MS } = require("web/blob");
const { IN_BROWSER } = require("web/idl");
const { streamFor } = require("web/streams/readable");
const { BYTES, Source } = require("web/streams/source");

const CARD = { api: "blob.stream", detail: "" };
const BROWSER_CHUNK_BYTES = 65536;

/** @type {(bytes: Uint8Array, partSizes: number[]) => object} */
function streamOfBlob(bytes, partSizes) {
  const sizes = partSizes.filter((size) => size > 0).values();
  let offset = 0;
  let isReading = false;

  function readBlob() {
    isReading = false;
    if (offset >= bytes.length) return source.close();
    const start = offset;
    offset += IN_BROWSER ? BROWSER_CHUNK_BYTES : Number(sizes.next().value);
    source.enqueue(bytes.slice(start, offset));
  }

  function pull() {
    if (isReading) return;
    isReading = true;
    if (IN_BROWSER) host.schedule(CARD, "network", READ_MS, readBlob);
    else if (offset === 0) readBlob();
    else host.setImmediate(readBlob, [], undefined);
  }

  const source = new Source(CARD, BYTES, { pull }, true);
  return streamFor(source.start());
}

module.exports = { streamOfBlob };
