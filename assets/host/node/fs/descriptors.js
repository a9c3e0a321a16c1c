// File descriptors, and what each operation on one does: https://nodejs.org/api/fs.html#file-descriptors_1
const host = require("host");
const folder = require("node/fs/folder");
const pool = require("node/fs/pool");
const { setAttributes } = require("node/fs/open-file");
const { toBytes, toLength, toMode, toOptions, toTimeMs } = require("node/fs/arguments");
const { bytesOf } = require("node/encodings");
const { AbortError, checkInteger, invalidType, invalidValue, outOfRange } = require("node/errors");

/** @typedef {InstanceType<typeof import("./open-file").OpenFile>} File */
/**
 * @typedef {object} Plan
 * @property {(file: File) => unknown} perform
 * @property {string} [syscall] For an error, if it is not the operation's name.
 * @property {number} [trips] If not one.
 * @property {unknown} [buffer]
 */

const STANDARD_STREAMS = /** @type {const} */ (["stdin", "stdout", "stderr"]);
const USUAL_READ_BYTES = 16384;

/** @type {Map<number, File>} */
const files = new Map();
/** No descriptor below this is free. Node.js itself holds the first twenty. */
let lowestFree = 20;

/**
 * Each checks its other arguments at once.
 * @type {Record<string, (descriptor: number, ...rest: any[]) => Plan>}
 */
const PLANS = {
  close: (descriptor) => ({ perform: () => remove(descriptor) }),
  fsync: () => ({ perform() {} }),
  fdatasync: () => ({ perform() {} }),
  fstat(_, options) {
    if (options?.bigint) host.unsupported("fs.fstat with the bigint option");
    return { perform: (file) => new (require("node/fs/stats").Stats)(file.entry) };
  },
  ftruncate(_, givenLength) {
    const length = toLength(givenLength);
    return { perform: (file) => file.truncate(length) };
  },
  fchmod(_, mode) {
    const permissions = toMode(mode);
    return { perform: (file) => setAttributes(file, { permissions }) };
  },
  futimes(_, accessed, modified) {
    const times = { accessedMs: toTimeMs(accessed), modifiedMs: toTimeMs(modified) };
    return { syscall: "futime", perform: (file) => setAttributes(file, times) };
  },

  read(_, first, ...rest) {
    const isOptions = rest.length === 0 && typeof (first ?? {}) === "object" && !ArrayBuffer.isView(first);
    const buffer = isOptions ? (first?.buffer ?? require("node/buffer").Buffer.alloc(USUAL_READ_BYTES)) : first;
    if (!ArrayBuffer.isView(buffer)) throw invalidType("buffer", "an instance of Buffer, TypedArray, or DataView", buffer);
    const range = toRange(isOptions ? [first] : rest);
    if (buffer.byteLength === 0 && range.length) throw invalidValue("buffer", "is empty and cannot be written", buffer);
    const target = partOf(buffer, range);
    return { buffer, trips: Math.min(target.length, 1), perform: (file) => file.read(target, toPosition(range.position)) };
  },
  write(_, buffer, ...rest) {
    const isText = typeof buffer === "string";
    const whole = toBytes(buffer, isText ? rest[1] : undefined, "buffer");
    const range = isText ? { position: rest[0] } : toRange(rest);
    const bytes = partOf(whole, range);
    return { buffer, perform: (file) => file.write(bytes, toPosition(range.position)) };
  },
  readv: (_, buffers, position) => planForEach("read", buffers, toPosition(position)),
  writev: (_, buffers, position) => planForEach("write", buffers, toPosition(position)),

  readFile(_, options) {
    const { encoding, signal } = toOptions(options);
    return { syscall: "fstat", trips: 2, perform: unlessAborted(signal, (file) => file.readRest(encoding)) };
  },
  writeFile(_, data, options) {
    const { encoding, signal } = toOptions(options);
    const bytes = toBytes(data, encoding);
    return { syscall: "write", perform: unlessAborted(signal, (file) => void file.write(bytes, null)) };
  },
  appendFile: (...args) => PLANS.writeFile(...args),
};

/** @type {(syscall: "read" | "write", buffers: unknown, position: number | null) => Plan} */
function planForEach(syscall, buffers, position) {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView)) {
    throw invalidType("buffers", "an ArrayBufferView[]", buffers);
  }
  /** @type {Uint8Array[]} */
  const parts = buffers.map((buffer) => bytesOf(buffer));
  return {
    syscall,
    buffer: buffers,
    trips: syscall === "write" ? Math.min(parts.length, 1) : 1,
    perform(file) {
      // A stream may have buffered many thousands of writes.
      if (syscall === "write") return file.write(require("node/buffer").Buffer.concat(parts), position);
      return parts.reduce((done, part) => done + file.read(part, position === null ? null : position + done), 0);
    },
  };
}

/** @type {(signal: { aborted: boolean } | undefined, perform: Plan["perform"]) => Plan["perform"]} */
function unlessAborted(signal, perform) {
  return (file) => {
    if (signal?.aborted) throw new AbortError(signal);
    return perform(file);
  };
}

/** @typedef {{ offset?: number, length?: number, position?: unknown }} Range */

/** @type {(args: any[]) => Range} The three come in a row, or as an object. */
function toRange([offset, length, position]) {
  return typeof offset === "object" && offset !== null ? offset : { offset, length, position };
}

/** @type {(buffer: ArrayBufferView, range: Range) => Uint8Array} */
function partOf(buffer, range) {
  const offset = checkInteger(range.offset ?? 0, "offset", 0);
  if (offset > buffer.byteLength) throw outOfRange("offset", `<= ${buffer.byteLength}`, offset);
  const room = buffer.byteLength - offset;
  const length = range.length ?? room;
  if (length < 0 || length > room) throw outOfRange("length", length < 0 ? ">= 0" : `<= ${room}`, length);
  return new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length);
}

/** @type {(position: unknown) => number | null} */
function toPosition(position) {
  return (typeof position === "number" || typeof position === "bigint") && position >= 0 ? Number(position) : null;
}

/** @type {(file: File) => number} */
function add(file) {
  while (files.has(lowestFree)) lowestFree++;
  files.set(lowestFree, file);
  return lowestFree;
}

/** @param {number} descriptor */
function remove(descriptor) {
  files.delete(descriptor);
  lowestFree = Math.min(lowestFree, descriptor);
}

/**
 * Writing to a standard stream is how programs log without queueing anything.
 * @type {(stream: "stdin" | "stdout" | "stderr", name: string) => any}
 */
function standardFile(stream, name) {
  if (stream === "stdin" || !/^(write|append)/.test(name)) return host.unsupported(`fs.${name} on ${stream}`);
  return {
    /** @param {Uint8Array} bytes */
    write(bytes) {
      host.write(stream, host.decode(bytes, "utf8"));
      return bytes.length;
    },
  };
}

/** @type {(name: string, args: any[]) => import("./pool").Operation} */
function prepare(name, [descriptor, ...rest]) {
  checkInteger(descriptor, "fd", 0, 2 ** 31 - 1);
  const { perform, syscall = name, trips = 1, buffer } = PLANS[name](descriptor, ...rest);
  const stream = STANDARD_STREAMS[descriptor];
  const path = files.get(descriptor)?.path ?? stream ?? `${descriptor}`;
  const work = pool.inOneTrip(() => {
    const file = stream ? standardFile(stream, name) : files.get(descriptor);
    if (!file) throw folder.failure("EBADF", { syscall });
    return perform(file);
  });
  // Even a read moves the position.
  return { path, work, trips, buffer, changes: [path] };
}

module.exports = { add, prepare };
