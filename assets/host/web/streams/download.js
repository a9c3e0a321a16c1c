// The stream of a fetched body. Each read takes all that has arrived since the last.
const host = require("host");
const { BODY_LAG_MS } = require("web/body");
const { IN_BROWSER } = require("web/idl");
const { Inflow } = require("web/inflow");
const { BYTES, Source } = require("web/streams/source");

const CHUNK_BYTES = 65536;
const CHUNK_GAP_MS = 1;
/** A body from the network table comes a line at a time, so that a short one can be seen to stream. */
const LINE_GAP_MS = 100;

/** @type {(body: any, card: import("host").Card) => import("./source").Source} */
function download(body, card) {
  const { signal } = body.source;
  /** @type {import("../inflow").Inflow} */
  const inflow = body.source.inflow ?? Inflow.start(pacedFeed(body, card), signal);
  let isWanted = false;

  function deliver() {
    if (inflow.state === "failed") return source.error(inflow.error);
    const hasChunk = isWanted && inflow.byteLength > 0;
    if (hasChunk) {
      isWanted = false;
      source.enqueue(inflow.take());
    }
    if (inflow.state !== "ended" || inflow.byteLength > 0) return;
    if (IN_BROWSER) source.close();
    else if (isWanted) host.nextTick(closeBody, []);
  }

  function closeBody() {
    source.close();
  }

  function pull() {
    isWanted = true;
    deliverSoon();
  }

  /** Node.js passes the body through an iterator of its own first. */
  function deliverSoon() {
    if (IN_BROWSER) deliver();
    else host.microtask(card, () => host.microtask(card, deliver));
  }

  const strategy = { ...BYTES, gauge: () => [inflow.byteLength, CHUNK_BYTES] };
  const source = new Source(card, strategy, { pull, cancel: () => inflow.cancel() }, true).startAtOnce();
  inflow.onChange = () => {
    if (source.isOpen) source.queue.show();
    deliverSoon();
  };
  if (signal?.aborted) source.error(signal.reason);
  else if (signal) require("web/abort").whenAborted(signal, (/** @type {unknown} */ reason) => source.error(reason));
  return source;
}

/**
 * Spreads a whole body over the time since its headers.
 * @type {(body: any, card: import("host").Card) => import("../inflow").Feed}
 */
function pacedFeed(body, card) {
  const { reply, receivedAt_ms } = body.source;
  const isByLine = reply.isLatencyGiven && !reply.file && reply.body.trimEnd().includes("\n");
  const chunks = isByLine ? linesOf(reply.body) : slicesOf(body.bytes);
  const firstAt_ms = receivedAt_ms + (IN_BROWSER ? BODY_LAG_MS : 0);
  /** @param {number} index */
  const wait_ms = (index) => firstAt_ms + index * (isByLine ? LINE_GAP_MS : CHUNK_GAP_MS) - host.time();
  let sent = 0;
  /** @type {number | undefined} */
  let task;
  let isCancelled = false;
  return {
    start(onChunk, onEnd) {
      function receive() {
        onChunk(chunks[sent++]);
        proceed();
      }
      function proceed() {
        while (sent < chunks.length && wait_ms(sent) <= 0) onChunk(chunks[sent++]);
        if (sent === chunks.length) onEnd();
        else if (!isCancelled) task = host.request(card, { ms: wait_ms(sent), isLeast: true }, receive);
      }
      proceed();
    },
    cancel() {
      isCancelled = true;
      if (task !== undefined) host.cancel(task);
    },
  };
}

/** @param {string} text */
function linesOf(text) {
  return Array.from(text.match(/[^\n]*\n+|[^\n]+/g) ?? [], (line) => host.encode(line, "utf8"));
}

/** @param {Uint8Array} bytes */
function slicesOf(bytes) {
  const length = Math.ceil(bytes.length / CHUNK_BYTES);
  return Array.from({ length }, (_, index) => bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES));
}

module.exports = { download };
