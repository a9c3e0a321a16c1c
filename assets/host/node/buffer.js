// https://nodejs.org/api/buffer.html
const { bytesOf, decode, encode, isEncoding } = require("node/encodings");
const { checkInteger, checkType, codedError, invalidType, outOfRange } = require("node/errors");

const MOST_BYTES_SHOWN = 50;
const BLOCK_BYTES = 4096;
const { indexOf, lastIndexOf, subarray } = Uint8Array.prototype;

class Buffer extends Uint8Array {
  static poolSize = 8192;

  constructor(source, encodingOrOffset, length) {
    super(typeof source === "string" ? encode(source, encodingOrOffset) : source, encodingOrOffset, length);
  }

  static from(source, encodingOrOffset, length) {
    if (source instanceof String) return new Buffer(`${source}`, encodingOrOffset);
    if (source?.type === "Buffer" && Array.isArray(source.data)) return new Buffer(source.data);
    const hasBytes = typeof source === "object" && (source?.length ?? source?.byteLength) !== undefined;
    if (typeof source === "string" || hasBytes) return new Buffer(source, encodingOrOffset, length);
    const expected = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object";
    throw invalidType("first argument", expected, source);
  }
  static alloc(size, filling, encoding) {
    checkType(size, "size", "number");
    if (!(size >= 0)) throw outOfRange("size", `>= 0 && <= ${Number.MAX_SAFE_INTEGER}`, size);
    return filling === undefined ? new Buffer(size) : new Buffer(size).fill(filling, 0, size, encoding);
  }
  static allocUnsafe(size) {
    return Buffer.alloc(size);
  }
  static allocUnsafeSlow(size) {
    return Buffer.alloc(size);
  }
  static copyBytesFrom(view, offset = 0, length = Infinity) {
    if (!ArrayBuffer.isView(view)) throw invalidType("view", "an instance of TypedArray", view);
    return new Buffer(bytesOf(view.subarray(offset, offset + length)));
  }
  static concat(list, length) {
    if (!Array.isArray(list)) throw invalidType("list", "an instance of Array", list);
    list.forEach((part, index) => checkBytes(part, `list[${index}]`));
    const whole = new Buffer(length ?? list.reduce((sum, part) => sum + part.length, 0));
    list.reduce((offset, part) => offset + copyInto(whole, offset, part), 0);
    return whole;
  }
  static byteLength(source, encoding) {
    const length = typeof source === "string" ? encode(source, encoding).length : source?.byteLength;
    if (length !== undefined) return length;
    throw invalidType("string", "of type string or an instance of Buffer or ArrayBuffer", source);
  }
  static compare(left, right) {
    checkBytes(left, "buf1");
    checkBytes(right, "buf2");
    const shared = Math.min(left.length, right.length);
    let index = 0;
    while (index + BLOCK_BYTES <= shared && blockAt(left, index) === blockAt(right, index)) index += BLOCK_BYTES;
    while (index < shared && left[index] === right[index]) index++;
    return Math.sign(index < shared ? left[index] - right[index] : left.length - right.length);
  }
  static isBuffer(value) {
    return value instanceof Buffer;
  }
  static isEncoding(encoding) {
    return isEncoding(encoding);
  }

  toString(encoding, start = 0, end = this.length) {
    const isWhole = start === 0 && end === this.length;
    return decode(isWhole ? this : this.subarray(Math.max(start, 0), Math.max(end, 0)), encoding);
  }
  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  }
  /** Shares memory, unlike a typed array's `slice`. */
  slice(start, end) {
    return this.subarray(start, end);
  }
  equals(other) {
    checkBytes(other, "otherBuffer");
    return this.length === other.length && Buffer.compare(this, other) === 0;
  }
  compare(target, targetStart, targetEnd, sourceStart, sourceEnd) {
    checkBytes(target, "target");
    return Buffer.compare(this.subarray(sourceStart, sourceEnd), target.subarray(targetStart, targetEnd));
  }
  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = this.length) {
    checkBytes(target, "target");
    return copyInto(target, targetStart, this.subarray(sourceStart, sourceEnd));
  }
  /** Takes `offset`, `length` and `encoding`, each optional. */
  write(text, ...rest) {
    const [encoding, offset = 0, length = Infinity] = splitEncoding(rest);
    if (typeof text !== "string") throw codedError(TypeError, "ERR_INVALID_ARG_TYPE", "argument must be a string");
    checkInteger(offset, "offset", 0, this.length);
    const bytes = encode(text, encoding);
    let count = Math.min(length, this.length - offset, bytes.length);
    // A character that does not fit is left out whole.
    if (/^utf-?8$/i.test(encoding ?? "utf8")) while ((bytes[count] & 0xc0) === 0x80) count--;
    return copyInto(this, offset, bytes.subarray(0, count));
  }
  /** Takes `offset`, `end` and `encoding`, each optional. */
  fill(value, ...rest) {
    const [encoding, offset = 0, end = this.length] = splitEncoding(rest);
    const pattern = toBytes(value, encoding);
    const part = this.subarray(offset, end);
    // Doubling is far quicker than the engine's own `fill`, even for one byte.
    let filled = copyInto(part, 0, pattern.length > 0 ? pattern : Uint8Array.of(0));
    for (; filled < part.length; filled *= 2) part.copyWithin(filled, 0, filled);
    return this;
  }
  indexOf(value, ...rest) {
    return search(this, 1, value, rest);
  }
  lastIndexOf(value, ...rest) {
    return search(this, -1, value, rest);
  }
  includes(value, ...rest) {
    return search(this, 1, value, rest) >= 0;
  }
  swap16() {
    return swap(this, 2);
  }
  swap32() {
    return swap(this, 4);
  }
  swap64() {
    return swap(this, 8);
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    const shown = this.toString("hex", 0, MOST_BYTES_SHOWN).match(/../g) ?? [];
    const hidden = this.length - shown.length;
    return `<Buffer ${shown.join(" ")}${hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? "s" : ""}` : ""}>`;
  }
}

/** @returns {string} Text is compared far quicker than bytes are one by one. */
function blockAt(bytes, start) {
  return decode(subarray.call(bytes, start, start + BLOCK_BYTES), "base64");
}

/** @returns {number} How many bytes fitted. */
function copyInto(target, offset, bytes) {
  const room = Math.max(target.length - offset, 0);
  const fitting = bytes.length <= room ? bytes : subarray.call(bytes, 0, room);
  if (fitting.length > 0) target.set(fitting, offset);
  return fitting.length;
}

/** @returns {[string | undefined, ...number[]]} An encoding may follow any number of the optional numbers. */
function splitEncoding(args) {
  return [args.find((arg) => typeof arg === "string"), ...args.filter((arg) => typeof arg !== "string")];
}

function toBytes(value, encoding) {
  if (typeof value === "string") return encode(value, encoding);
  return value instanceof Uint8Array ? value : Uint8Array.of(value);
}

/** @param {1 | -1} direction */
function search(buffer, direction, value, rest) {
  if (typeof value !== "string" && typeof value !== "number" && !(value instanceof Uint8Array)) {
    throw invalidType("value", "one of type number or string or an instance of Buffer or Uint8Array", value);
  }
  const [encoding, offset = direction > 0 ? 0 : buffer.length] = splitEncoding(rest);
  const wanted = toBytes(value, encoding);
  const from = offset < 0 ? buffer.length + offset : Math.min(offset, buffer.length);
  if (wanted.length === 0) return Math.max(from, 0);
  const findFirstByte = direction > 0 ? indexOf : lastIndexOf;
  for (let at = direction > 0 ? Math.max(from, 0) : from; at >= 0; at += direction) {
    at = findFirstByte.call(buffer, wanted[0], at);
    if (at < 0) break;
    let matched = 1;
    while (matched < wanted.length && buffer[at + matched] === wanted[matched]) matched++;
    if (matched === wanted.length) return at;
  }
  return -1;
}

function swap(buffer, size) {
  if (buffer.length % size > 0) {
    throw codedError(RangeError, "ERR_INVALID_BUFFER_SIZE", `Buffer size must be a multiple of ${size * 8}-bits`);
  }
  for (let start = 0; start < buffer.length; start += size) buffer.subarray(start, start + size).reverse();
  return buffer;
}

function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw invalidType(name, "an instance of Buffer or Uint8Array", value);
}

Object.assign(Buffer.prototype, require("node/buffer-numbers"), { toLocaleString: Buffer.prototype.toString });

// In Node.js these are plain functions, and tutorials call them with `new`.
for (const name of ["from", "alloc", "allocUnsafe"]) {
  const make = Buffer[name];
  Buffer[name] = { [name]: function (first, second, third) { return make(first, second, third); } }[name];
}

exports.Buffer = Buffer;
