// https://w3c.github.io/FileAPI/#blob-section
const host = require("host");
const { whenBufferRead } = require("web/body");
const { bytesIn, joinBytes } = require("web/encoding");
const { IN_BROWSER, INSPECT, defineInterface, inConstructor, isObject, pick, promiseOf, requireArguments, show, refuseCalls } =
  require("web/idl");

/** The browser keeps blobs in another process, so a read ends after the zero-delay timers set beside it. */
const READ_MS = 1;

/** @type {(value: unknown) => Uint8Array | undefined} */
let bytesOf;

class Blob {
  #bytes;
  #type;
  /** Node.js streams a blob in the parts that it was made of. */
  #partSizes;

  static {
    bytesOf = (value) => (isObject(value) && #bytes in value ? value.#bytes : undefined);
  }

  constructor(parts = [], options = undefined) {
    if (!isObject(parts) || !(Symbol.iterator in parts)) {
      throw new TypeError(`${inConstructor(new.target.name)}The provided value cannot be converted to a sequence.`);
    }
    const pieces = Array.from(parts, (part) => bytesOf(part) ?? bytesIn(part) ?? host.encode(`${part}`, "utf8"));
    this.#bytes = joinBytes(pieces);
    this.#partSizes = pieces.map((piece) => piece.length);
    this.#type = `${options?.type ?? ""}`.toLowerCase();
  }

  get size() {
    return this.#bytes.length;
  }
  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.size, type = "") {
    return new Blob([this.#bytes.slice(start, end)], { type });
  }
  text() {
    return read("text", host.decode(this.#bytes, "utf8"));
  }
  bytes() {
    return read("bytes", this.#bytes.slice());
  }
  arrayBuffer() {
    return read("arrayBuffer", this.#bytes.slice().buffer);
  }
  stream() {
    return require("web/streams/blob").streamOfBlob(this.#bytes, this.#partSizes);
  }

  [INSPECT](depth) {
    return show("Blob", pick(this, ["size", "type"]), depth);
  }
}

defineInterface(Blob);
if (IN_BROWSER) refuseCalls(Blob.prototype, "Blob", ["textStream"]);

class File extends Blob {
  #name;
  #lastModified;

  constructor(parts, name, options = undefined) {
    requireArguments(inConstructor("File"), 2, arguments.length);
    super(parts, options);
    this.#name = `${name}`;
    this.#lastModified = Number(options?.lastModified ?? Date.now());
  }

  get name() {
    return this.#name;
  }
  get lastModified() {
    return this.#lastModified;
  }

  [INSPECT](depth) {
    return show("File", pick(this, ["size", "type", "name", "lastModified"]), depth);
  }
}

defineInterface(File);

function read(method, result) {
  const card = { api: `blob.${method}`, detail: "" };
  return promiseOf((resolve) => whenBufferRead(card, READ_MS, () => resolve(result)));
}

module.exports = { Blob, File, READ_MS, bytesOf };
