// https://nodejs.org/api/buffer.html
const { decode, encode, isEncoding } = require("node/encodings");
const { checkType, codedError, invalidType, outOfRange } = require("node/errors");
const { refuseCalls } = require("node/members");

const MOST_BYTES_SHOWN = 50;
const { fill, subarray } = Uint8Array.prototype;

class Buffer extends Uint8Array {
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
    const index = left.findIndex((byte, at) => byte !== right[at]);
    return Math.sign(index < 0 ? left.length - right.length : left[index] - (right[index] ?? -1));
  }
  static isBuffer(value) {
    return value instanceof Buffer;
  }
  static isEncoding(encoding) {
    return isEncoding(encoding);
  }

  toString(encoding, start = 0, end = this.length) {
    return decode(this.subarray(Math.max(start, 0), Math.max(end, 0)), encoding);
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
    return Buffer.compare(this, other) === 0;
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
    if (pattern.length <= 1) return fill.call(this, pattern[0], offset, end);
    for (let at = offset; at < end; at++) this[at] = pattern[(at - offset) % pattern.length];
    return this;
  }
  indexOf(value, ...rest) {
    return search(this, "indexOf", value, rest);
  }
  lastIndexOf(value, ...rest) {
    return search(this, "lastIndexOf", value, rest);
  }
  includes(value, ...rest) {
    return search(this, "indexOf", value, rest) >= 0;
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    const shown = this.toString("hex", 0, MOST_BYTES_SHOWN).match(/../g) ?? [];
    const hidden = this.length - shown.length;
    return `<Buffer ${shown.join(" ")}${hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? "s" : ""}` : ""}>`;
  }
}

/** @returns {number} How many bytes fitted. */
function copyInto(target, offset, bytes) {
  const fitting = subarray.call(bytes, 0, Math.max(target.length - offset, 0));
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

/** Searches as text with a character for each byte. */
function search(buffer, method, value, rest) {
  const [encoding, offset] = splitEncoding(rest);
  const from = offset < 0 ? buffer.length + offset : offset;
  return decode(buffer, "latin1")[method](decode(toBytes(value, encoding), "latin1"), from);
}

function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw invalidType(name, "an instance of Buffer or Uint8Array", value);
}

/**
 * Adds a pair such as `readUInt16BE` and `writeUInt16BE`.
 * @param {string} name What follows `read`.
 * @param {string} viewType What follows `get` on a DataView.
 */
function defineNumberAccess(name, viewType) {
  const bits = Number(/\d+/.exec(viewType)[0]);
  const isLittleEndian = name.endsWith("LE");
  const lowest = viewType.startsWith("Int") ? -(2 ** (bits - 1)) : 0;
  const highest = lowest + 2 ** bits - 1;
  const viewAt = (buffer, offset) => {
    const lastOffset = buffer.length - bits / 8;
    if (lastOffset < 0) {
      throw codedError(RangeError, "ERR_BUFFER_OUT_OF_BOUNDS", "Attempt to access memory outside buffer bounds");
    }
    if (offset < 0 || offset > lastOffset) throw outOfRange("offset", `>= 0 and <= ${lastOffset}`, offset);
    return new DataView(buffer.buffer, buffer.byteOffset + offset);
  };
  Buffer.prototype[`read${name}`] = function (offset = 0) {
    return viewAt(this, offset)[`get${viewType}`](0, isLittleEndian);
  };
  Buffer.prototype[`write${name}`] = function (value, offset = 0) {
    if (/^(Int|Uint)/.test(viewType) && (value < lowest || value > highest)) {
      throw outOfRange("value", `>= ${lowest} and <= ${highest}`, value);
    }
    viewAt(this, offset)[`set${viewType}`](0, value, isLittleEndian);
    return offset + bits / 8;
  };
}

for (const type of [
  "Int8",
  "Uint8",
  "Int16",
  "Uint16",
  "Int32",
  "Uint32",
  "BigInt64",
  "BigUint64",
  "Float32",
  "Float64",
]) {
  const stem = { Float32: "Float", Float64: "Double" }[type] ?? type;
  for (const order of type.endsWith("8") ? [""] : ["BE", "LE"]) {
    for (const spelling of new Set([stem, stem.replace("Uint", "UInt")])) defineNumberAccess(spelling + order, type);
  }
}
refuseCalls(
  Buffer.prototype,
  "Buffer.prototype",
  "readIntBE readIntLE readUIntBE readUIntLE writeIntBE writeIntLE writeUIntBE writeUIntLE swap16 swap32 swap64",
);
refuseCalls(Buffer, "Buffer", "allocUnsafeSlow copyBytesFrom");

exports.Buffer = Buffer;
