// The file behind a stream: it opens, makes one trip to the thread pool at a time, and closes.
const host = require("host");
const pool = require("node/fs/pool");
const { toOptions, toPath } = require("node/fs/operations");
const { checkType, outOfRange } = require("node/errors");

const USUAL_HIGH_WATER_MARK = 64 * 1024;
/** Options that are simulated only at these values. */
const FIXED_OPTIONS = { fd: null, fs: null, signal: null, autoClose: true, emitClose: true, flush: false };

/** Node.js itself holds the lower ones. */
let nextDescriptor = 20;

class OpenFile {
  /** Whether the stream may start work, which is a tick after its `open` event. */
  isUsable = false;
  isDestroyed = false;
  isClosed = false;
  /** @type {Error | null} */
  error = null;
  #stream;
  #api;
  #isBusy = true;

  /**
   * @param {import("../../events")} stream
   * @param {string} api The function that made the stream.
   * @param {string | URL | Uint8Array} path
   */
  constructor(stream, api, path) {
    this.#stream = stream;
    this.#api = api;
    this.path = toPath(path);
    Object.assign(stream, { fd: null, path: this.path });
  }

  /**
   * Starts in a tick, so that the program can first add its listeners.
   * @param {() => void} perform Throws if the file cannot be opened.
   * @param {() => void} onUsable
   */
  open(perform, onUsable) {
    const settle = (error) => {
      this.#isBusy = false;
      this.isUsable = true;
      if (this.isDestroyed) this.#close(error);
      else if (error) this.#stream.destroy(error);
      else onUsable();
    };
    const announce = (error) => {
      host.nextTick(settle, [error]);
      if (error) return;
      this.#stream.fd = nextDescriptor++;
      this.#stream.emit("open", this.#stream.fd);
      this.#stream.emit("ready");
    };
    host.nextTick(() => this.#schedule("open", perform, announce), []);
  }

  /**
   * @param {"read" | "write"} step
   * @param {() => unknown} perform
   * @param {(error: Error | null, result?: unknown) => void} done
   */
  transfer(step, perform, done) {
    this.#isBusy = true;
    this.#schedule(step, perform, (error, result) => {
      const owesClose = this.isDestroyed;
      this.#isBusy = false;
      done(error, result);
      if (owesClose) this.#close(error);
    });
  }

  /** @param {Error | null} [error] */
  destroy(error) {
    if (this.isDestroyed) return;
    this.isDestroyed = true;
    this.error ??= error || null;
    if (!this.#isBusy) this.#close();
  }

  #close(lateError) {
    this.error ??= lateError ?? null;
    const announce = () => {
      if (this.error) this.#stream.emit("error", this.error);
      this.#stream.emit("close");
    };
    const finish = () => {
      this.isClosed = true;
      host.nextTick(announce, []);
    };
    if (this.#stream.fd === null) finish();
    else this.#schedule("close", () => {}, finish);
    this.#stream.fd = null;
  }

  #schedule(step, perform, done) {
    const operation = { work: pool.inOneTrip(perform), trips: 1, changes: [] };
    pool.start({ api: this.#api, detail: `${step} ${this.path}` }, operation, (outcome) => {
      done(outcome.error ?? null, outcome.result);
    });
  }
}

/**
 * @param {string} api
 * @param {string | object | undefined} options
 * @param {string[]} simulatedFlags The usual one first.
 * @returns {{ flags: string, highWaterMark: number, encoding?: string, start?: number, end?: number }}
 */
function readOptions(api, options, simulatedFlags) {
  const given = toOptions(options);
  const { flags = simulatedFlags[0], encoding, start, end } = given;
  const highWaterMark = given.highWaterMark ?? USUAL_HIGH_WATER_MARK;
  for (const [name, fixed] of Object.entries(FIXED_OPTIONS)) {
    if ((given[name] ?? fixed) !== fixed) host.unsupported(`${api} with the ${name} option`);
  }
  if (!simulatedFlags.includes(flags)) host.unsupported(`${api} with the flags "${flags}"`);
  if (!Number.isInteger(highWaterMark) || highWaterMark < 1)
    host.unsupported(`${api} with a highWaterMark of ${host.inspect(highWaterMark, 0)}`);
  if (start !== undefined) checkPosition(start, "start");
  if (end !== undefined && end !== Infinity) checkPosition(end, "end");
  if (start > end) throw outOfRange("start", `<= "end" (here: ${end})`, start);
  return { flags, highWaterMark, encoding, start, end };
}

function checkPosition(position, name) {
  checkType(position, name, "number");
  if (!Number.isInteger(position)) throw outOfRange(name, "an integer", position);
  if (position < 0) throw outOfRange(name, `>= 0 && <= ${Number.MAX_SAFE_INTEGER}`, position);
}

module.exports = { OpenFile, readOptions };
