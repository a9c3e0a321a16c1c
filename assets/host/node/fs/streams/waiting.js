// Waiting on a read stream: https://nodejs.org/api/stream.html#readablesymbolasynciterator
const host = require("host");
const { AbortError, codedError } = require("node/errors");

/**
 * Calls back once, when the stream fails or closes. Its listener for errors stays, so later ones count as handled.
 * @type {(stream: import("./reading").ReadStream, callback: (error?: Error) => void) => void}
 */
function whenOver(stream, callback) {
  let isOver = false;
  const finish = (...outcome) => {
    if (isOver) return;
    isOver = true;
    callback(...outcome);
  };
  const onClose = () => {
    if (stream.errored) finish(stream.errored);
    else if (stream.readableEnded) finish();
    else finish(codedError(Error, "ERR_STREAM_PREMATURE_CLOSE", "Premature close"));
  };
  stream.on("error", finish).on("close", onClose);
  stream.on("end", () => stream.destroyed && finish());
  if (stream.closed) host.nextTick(onClose, []);
}

/** @type {(stream: import("./reading").ReadStream) => AsyncGenerator<Uint8Array | string>} */
async function* chunksOf(stream) {
  let wake;
  let outcome;
  stream.on("readable", () => wake?.());
  whenOver(stream, (error) => {
    outcome = { error };
    wake?.();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (outcome) break;
      else await new Promise((resolve) => (wake = resolve));
    }
  } finally {
    // Leaving the loop early gives up the rest of the file.
    if (!stream.destroyed) stream.destroy(stream.readableEnded ? null : new AbortError());
  }
  if (outcome.error) throw outcome.error;
}

module.exports = { chunksOf, whenOver };
