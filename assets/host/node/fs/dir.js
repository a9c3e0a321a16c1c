// An open directory, which gives its entries one by one: https://nodejs.org/api/fs.html#class-fsdir
const host = require("host");
const pool = require("node/fs/pool");
const { checkType, codedError } = require("node/errors");

/** How many entries one trip to the pool brings. */
const BATCH_LENGTH = 32;

/** @typedef {(error: Error | null, result?: any) => void} Callback */

class Dir {
  #path;
  #entries;
  #givenCount = 0;
  #isClosed = false;

  /**
   * @param {string} path
   * @param {object[]} entries
   */
  constructor(path, entries) {
    this.#path = path;
    this.#entries = entries;
    host.show(this, { path });
  }

  get path() {
    return this.#path;
  }

  /** @param {Callback} [callback] */
  read(callback) {
    if (callback === undefined) return promiseOf((settle) => this.#read(settle));
    checkType(callback, "callback", "function");
    return this.#read(callback);
  }

  /** @param {Callback} callback */
  #read(callback) {
    const isAtHand = this.#givenCount % BATCH_LENGTH > 0 && this.#givenCount < this.#entries.length;
    const entry = this.readSync();
    if (isAtHand) host.nextTick(callback, [null, entry]);
    else this.#makeTrip("dir.read", callback, [null, entry]);
  }

  readSync() {
    if (this.#isClosed) throw closedError();
    return this.#entries[this.#givenCount++] ?? null;
  }

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback === undefined) return promiseOf((settle) => this.#close(settle));
    checkType(callback, "callback", "function");
    return this.#isClosed ? host.nextTick(callback, [closedError()]) : this.#close(callback);
  }

  /** @param {Callback} callback */
  #close(callback) {
    this.closeSync();
    this.#makeTrip("dir.close", callback, [null]);
  }

  closeSync() {
    if (this.#isClosed) throw closedError();
    this.#isClosed = true;
  }

  /** @type {(api: string, callback: Callback, answer: Parameters<Callback>) => void} */
  #makeTrip(api, callback, answer) {
    const operation = { work: pool.inOneTrip(() => {}), trips: 1, changes: [] };
    pool.start({ api, detail: this.#path, callback }, operation, () => callback(...answer));
  }

  async *entries() {
    try {
      for (let entry = await this.read(); entry !== null; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }
}

/** @type {(start: (settle: Callback) => void) => Promise<any>} */
function promiseOf(start) {
  return new Promise((resolve, reject) => {
    start(function settle(error, result) {
      if (error) reject(error);
      else resolve(result);
    });
  });
}

function closedError() {
  return codedError(Error, "ERR_DIR_CLOSED", "Directory handle was closed");
}

module.exports = { Dir };
