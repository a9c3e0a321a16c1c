// A Request's or a Response's body as a stream, and a stream as a body: https://fetch.spec.whatwg.org/#concept-body-stream
const host = require("host");
const { Body } = require("web/body");
const { joinBytes } = require("web/encoding");
const { IN_BROWSER, inConstructor } = require("web/idl");
const { MOST_BUFFERED_BYTES } = require("web/streams/queue");
const { sourceOf, streamFor } = require("web/streams/readable");
const { BYTES, Source } = require("web/streams/source");

/** @typedef {import("./source").Source} SourceState */

/** @type {(body: any, api: string) => object | null} The value of `body`. */
function streamOf(body, api) {
  const { reply } = body.source;
  if (!IN_BROWSER && reply && require("web/network").BODILESS_STATUSES.includes(reply.status)) return null;
  body.stream ??= sourceFor(body, { api, detail: reply?.shortUrl ?? "" });
  return body.stream.stream ?? streamFor(body.stream);
}

/** @type {(body: any, card: import("host").Card) => SourceState} */
function sourceFor(body, card) {
  if (body.isUsed) return spentSource(card);
  if (body.source.reply) return require("web/streams/download").download(body, card);
  if (body.source.blob) return sourceOf(body.source.blob.stream());
  const { bytes } = body;
  const give = () => bytes.length > 0 && source.enqueue(bytes);
  function pull() {
    give();
    source.close();
  }
  const source = new Source(card, BYTES, IN_BROWSER ? { pull } : {}, true).start();
  if (IN_BROWSER) return source;
  give();
  host.microtask(card, () => source.close());
  return source;
}

/** @type {(card: import("host").Card) => SourceState} A body that `text` or the like has read stays locked. */
function spentSource(card) {
  const source = new Source(card, BYTES, {}, true);
  source.close();
  source.acquire("");
  return source;
}

/** @param {object} stream */
function bodyOfStream(stream) {
  const source = sourceOf(stream);
  if (source.lock || source.isDisturbed) {
    throw new TypeError(`${inConstructor("Response")}Response body object should not be disturbed or locked`);
  }
  return Object.assign(new Body("", { isStreamed: true }), { stream: source });
}

/** @param {AsyncIterable<string | Uint8Array>} iterable Node.js takes its own streams, and generators. */
function bodyOfIterable(iterable) {
  async function* encodeChunks() {
    for await (const chunk of iterable) yield typeof chunk === "string" ? host.encode(chunk, "utf8") : chunk;
  }
  return bodyOfStream(streamFor(require("web/streams/from").sourceFrom(encodeChunks())));
}

/** @type {(source: SourceState) => SourceState[]} */
function split(source) {
  return require("web/streams/tee").tee(source.acquire(""));
}

/**
 * Reads a body's stream to its end, and makes that its content.
 * @type {(body: any, card: import("host").Card, onRead: () => void, onError: (error: unknown) => void) => void}
 */
function readWhole(body, card, onRead, onError) {
  /** @type {import("./source").ReadLock} */
  const { source } = body.stream.acquire("");
  /** @type {Uint8Array[]} */
  const chunks = [];
  let byteLength = 0;
  /** @param {() => void} run */
  const settle = (run) => void (IN_BROWSER ? host.schedule(card, "network", 0, run) : host.microtask(card, run));
  /** @param {unknown} error Chromium keeps that of the program's own stream to itself. */
  const fail = (error) => settle(() => onError(IN_BROWSER && body.source.isStreamed ? new TypeError("Failed to fetch") : error));
  /** @type {import("./source").ReadRequest} */
  const request = {
    onChunk(chunk) {
      if (!(chunk instanceof Uint8Array)) return fail(new TypeError("Received non-Uint8Array chunk"));
      chunks.push(chunk);
      byteLength += chunk.length;
      if (byteLength > MOST_BUFFERED_BYTES) host.exceed("buffered");
      host.microtask(card, () => source.read(request));
    },
    onClose() {
      body.content = joinBytes(chunks);
      settle(onRead);
    },
    onError: fail,
  };
  source.read(request);
}

module.exports = { bodyOfIterable, bodyOfStream, readWhole, split, streamOf };
