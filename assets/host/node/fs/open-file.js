// A file that has been opened: its entry, what may be done to it, and the position reached.
const host = require("host");
const folder = require("node/fs/folder");
const { O_APPEND, O_CREAT, O_EXCL, O_RDWR, O_TRUNC, O_WRONLY, R_OK, S_IRWXU, W_OK } = require("node/fs/constants");
const sharing = require("node/fs/sharing");
const { decode } = require("node/encodings");
const { resolve } = require("node/path");

/**
 * @typedef {object} Entry It outlives its name for as long as it is open.
 * @property {Uint8Array | null} bytes Null for a directory. Writes change them in place.
 * @property {{ name: string, size: number | null }} [unread] Set if only its name and size were brought in.
 * @property {number} permissions
 * @property {number} createdMs
 * @property {number} accessedMs
 * @property {number} modifiedMs
 */

const UMASK = 0o022;
const MOST_FILE_BYTES = 256 * 2 ** 20;

class OpenFile {
  #rights;
  #appends;
  #position = 0;

  /**
   * @param {string} path
   * @param {number} flags
   * @param {number} permissions For a file that has to be made.
   */
  constructor(path, flags, permissions) {
    const attempt = { syscall: "open", path };
    this.path = path;
    this.#rights = flags & O_RDWR ? R_OK | W_OK : flags & O_WRONLY ? W_OK : R_OK;
    this.#appends = Boolean(flags & O_APPEND);
    const isNew = flags & O_CREAT && path !== "" && !folder.find(path);
    /** @type {Entry} */
    this.entry = isNew ? folder.put(path, new Uint8Array(0), attempt) : folder.get(path, attempt);
    if (isNew) {
      this.entry.permissions = permissions & ~UMASK;
      return;
    }
    if (flags & O_CREAT && flags & O_EXCL) throw folder.failure("EEXIST", attempt);
    if (!this.entry.bytes && this.#rights & W_OK) throw folder.failure("EISDIR", attempt);
    folder.checkRights(this.entry, this.#rights, attempt);
    const isEmptied = flags & O_TRUNC && this.#rights & W_OK;
    if (isEmptied) this.entry.unread = undefined;
    if (this.entry.bytes) folder.withContents(this.entry);
    if (isEmptied) this.truncate(0);
  }

  /**
   * @param {Uint8Array} target
   * @param {number | null} position Null to go on from the position reached.
   * @returns {number} How many bytes were read.
   */
  read(target, position) {
    const bytes = this.#take(target.length, position);
    target.set(bytes);
    return bytes.length;
  }

  /** @param {string | null} [encoding] Without one, the result is a Buffer. */
  readRest(encoding) {
    const bytes = this.#take(Infinity, null);
    return encoding ? decode(bytes, encoding) : require("node/buffer").Buffer.from(bytes);
  }

  /** @type {(count: number, position: number | null) => Uint8Array} */
  #take(count, position) {
    sharing.catchUp?.(resolve(this.path));
    if (!(this.#rights & R_OK)) throw folder.failure("EBADF", { syscall: "read" });
    if (!this.entry.bytes) throw folder.failure("EISDIR", { syscall: "read" });
    const start = position ?? this.#position;
    const bytes = this.entry.bytes.subarray(start, start + count);
    if (position === null) this.#position += bytes.length;
    return bytes;
  }

  /** @type {OpenFile["read"]} */
  write(bytes, position) {
    const old = this.#writableBytes("EBADF", "write");
    if (bytes.length === 0) return 0;
    const start = this.#appends ? old.length : (position ?? this.#position);
    this.#resize(old, Math.max(old.length, start + bytes.length)).set(bytes, start);
    folder.announce("change", this.path);
    if (position === null) this.#position = start + bytes.length;
    return bytes.length;
  }

  /** @param {number} length */
  truncate(length) {
    // The copy drops the spare room, which must hold only zeros.
    this.#resize(this.#writableBytes("EINVAL", "ftruncate").slice(0, length), length);
    folder.announce("change", this.path);
  }

  /** @type {(code: string, syscall: string) => Uint8Array} */
  #writableBytes(code, syscall) {
    sharing.catchUp?.(resolve(this.path));
    if (!(this.#rights & W_OK) || !this.entry.bytes) throw folder.failure(code, { syscall });
    return this.entry.bytes;
  }

  /**
   * Keeps spare room behind the bytes, so that appending does not copy the whole file each time.
   * @type {(old: Uint8Array, length: number) => Uint8Array}
   */
  #resize(old, length) {
    if (length > MOST_FILE_BYTES) host.exceed("buffered");
    const fits = length <= old.buffer.byteLength;
    const bytes = new Uint8Array(fits ? old.buffer : new ArrayBuffer(Math.max(length, 2 * old.length)), 0, length);
    if (!fits) bytes.set(old);
    this.entry.modifiedMs = Date.now();
    return (this.entry.bytes = bytes);
  }
}

/** @type {(file: { path: string, entry: Entry }, attributes: Partial<Entry>) => void} */
function setAttributes({ path, entry }, attributes) {
  const { permissions = S_IRWXU } = attributes;
  if (!entry.bytes && (permissions & S_IRWXU) !== S_IRWXU) host.unsupported("fs.chmod that locks a directory");
  Object.assign(entry, attributes);
  folder.announce("change", path);
}

module.exports = { OpenFile, setAttributes };
