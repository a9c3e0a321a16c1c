// https://encoding.spec.whatwg.org/#api, for UTF-8.
const host = require("host");
const { IN_BROWSER, INSPECT, defineInterface, inMethod, pick, show } = require("web/idl");

const UTF8_LABELS = ["utf-8", "utf8", "unicode-1-1-utf-8"];
const BYTE_ORDER_MARK = "\ufeff";

class TextEncoder {
  get encoding() {
    return "utf-8";
  }

  encode(text = "") {
    return host.encode(`${text}`.toWellFormed(), "utf8");
  }

  encodeInto(text, destination) {
    let read = 0;
    let written = 0;
    for (const character of `${text}`) {
      const bytes = this.encode(character);
      if (written + bytes.length > destination.length) break;
      destination.set(bytes, written);
      read += character.length;
      written += bytes.length;
    }
    return { read, written };
  }

  /** Node.js leaves out the name of this one class. */
  [INSPECT](depth) {
    const fields = pick(this, ["encoding"]);
    return IN_BROWSER ? show("TextEncoder", fields, depth) : host.inspect(fields, depth);
  }
}

defineInterface(TextEncoder);

class TextDecoder {
  #fatal;
  #ignoreBOM;
  /** The start of a character that the last streamed chunk cut off. */
  #leftover = [];
  #isAtStart = true;

  constructor(label = "utf-8", options = undefined) {
    if (!UTF8_LABELS.includes(`${label}`.trim().toLowerCase())) host.unsupported(`TextDecoder("${label}")`);
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return "utf-8";
  }
  get fatal() {
    return this.#fatal;
  }
  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  decode(input = new Uint8Array(), options = undefined) {
    const chunk = bytesIn(input);
    if (!chunk) throw notBytesError();
    const bytes = joinBytes([this.#leftover, chunk]);
    const end = options?.stream ? endOfWholeCharacters(bytes) : bytes.length;
    const whole = bytes.slice(0, end);
    this.#leftover = bytes.slice(end);
    const text = host.decode(whole, "utf8");
    if (this.#fatal && text.includes("\ufffd") && `${host.encode(text, "utf8")}` !== `${whole}`) throw invalidDataError();
    const dropsMark = this.#isAtStart && !this.#ignoreBOM && text.startsWith(BYTE_ORDER_MARK);
    this.#isAtStart = !options?.stream || (this.#isAtStart && text === "");
    return dropsMark ? text.slice(1) : text;
  }

  [INSPECT](depth) {
    return show("TextDecoder", pick(this, ["encoding", "fatal", "ignoreBOM"]), depth);
  }
}

defineInterface(TextDecoder);

/** @returns {Uint8Array | undefined} A view of the bytes of a buffer, or of any view. */
function bytesIn(source) {
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

/** @param {ArrayLike<number>[]} chunks */
function joinBytes(chunks) {
  const joined = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    joined.set(chunk, offset);
    offset += chunk.length;
  }
  return joined;
}

/** A character's first byte has as many leading ones as the character has bytes; the others have one. */
function endOfWholeCharacters(bytes) {
  for (let start = bytes.length - 1; start >= Math.max(0, bytes.length - 3); start--) {
    const leadingOnes = Math.clz32(~(bytes[start] << 24));
    if (leadingOnes !== 1) return start + leadingOnes > bytes.length ? start : bytes.length;
  }
  return bytes.length;
}

function notBytesError() {
  if (IN_BROWSER) return new TypeError(`${inMethod("TextDecoder", "decode")}parameter 1 is not of type 'ArrayBuffer'.`);
  return new TypeError('The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.');
}

function invalidDataError() {
  return new TypeError(`${inMethod("TextDecoder", "decode")}The encoded data was not valid${IN_BROWSER ? "." : " for encoding utf-8"}`);
}

module.exports = { TextDecoder, TextEncoder, bytesIn, joinBytes };
