// What `stat` and `readdir` report: https://nodejs.org/api/fs.html#class-fsstats
const { S_IFDIR, S_IFREG } = require("node/fs/constants");

const BLOCK_BYTES = 4096;

class FileOrDirectory {
  #isFile;

  /** @param {boolean} isFile */
  constructor(isFile) {
    this.#isFile = isFile;
  }
  isFile() {
    return this.#isFile;
  }
  isDirectory() {
    return !this.#isFile;
  }
}

for (const kind of ["SymbolicLink", "BlockDevice", "CharacterDevice", "FIFO", "Socket"]) {
  FileOrDirectory.prototype[`is${kind}`] = () => false;
}

class Stats extends FileOrDirectory {
  /** @param {import("./open-file").Entry} entry */
  constructor({ bytes, unread, permissions, createdMs, accessedMs, modifiedMs }) {
    super(bytes !== null);
    const size = unread?.size ?? bytes?.length ?? BLOCK_BYTES;
    const mode = (bytes ? S_IFREG : S_IFDIR) | permissions;
    const blocks = Math.ceil(size / BLOCK_BYTES) * 8;
    Object.assign(this, {
      dev: 1,
      mode,
      nlink: 1,
      uid: 1000,
      gid: 1000,
      rdev: 0,
      blksize: BLOCK_BYTES,
      ino: 1,
      size,
      blocks,
    });
    Object.assign(this, { atimeMs: accessedMs, mtimeMs: modifiedMs, ctimeMs: modifiedMs, birthtimeMs: createdMs });
  }
}

for (const time of ["atime", "mtime", "ctime", "birthtime"]) {
  Object.defineProperty(Stats.prototype, time, {
    get() {
      return new Date(this[`${time}Ms`]);
    },
  });
}

const TYPE = Symbol("type");

class Dirent extends FileOrDirectory {
  /**
   * @param {string} name
   * @param {string} parentPath
   * @param {boolean} isFile
   */
  constructor(name, parentPath, isFile) {
    super(isFile);
    Object.assign(this, { name, parentPath, [TYPE]: isFile ? 1 : 2 });
  }
}

module.exports = { Stats, Dirent };
