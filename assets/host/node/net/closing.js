// libuv's close phase takes the handles that were closed since the last one, the latest first.
const host = require("host");

/** @type {(() => void)[]} */
let nextBatch = [];

/** @type {(card: import("host").Card, run: () => void) => void} */
function closeLater(card, run) {
  const batch = nextBatch;
  batch.push(run);
  host.schedule(card, "close", 0, () => {
    if (batch === nextBatch) nextBatch = [];
    batch.pop()?.();
  });
}

module.exports = { closeLater };
