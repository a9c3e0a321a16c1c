// `process.stdin`: a pipe that carries the scripted lines, one to a chunk, and ends after the last. A worker's is empty.
const host = require("host");
const { CARD } = require("node/stream/side");
const { Readable } = require("node/stream/readable");

const API = "process.stdin";
const IS_MAIN_THREAD = host.threadId === 0;

class ReadStream extends Readable {
  fd = 0;
  #lines = host.program.arrivals.filter((arrival) => IS_MAIN_THREAD && arrival.kind === "line");
  #linesRead = 0;
  /** The next arrival, or with none scripted the wait for ever. @type {number | undefined} */
  #waitId;
  #holdsProcess = true;
  /** A program that asks questions waits for a person, where a filter just finds its input empty. */
  isInteractive = false;

  constructor() {
    super();
    const stopIfPaused = () => {
      if (this.readableFlowing) return;
      this.#stopWaiting();
      this._readableState.reading = false;
    };
    // A paused stdin lets the process end.
    this.on("pause", () => host.nextTick(stopIfPaused, []));
  }

  _read() {
    if (this.#waitId !== undefined) return;
    const lacksInput = IS_MAIN_THREAD && this.#lines.length === 0;
    if (lacksInput) host.notice("no-input", "stdin");
    const awaitsPerson = lacksInput && this.isInteractive;
    this.#waitId = awaitsPerson ? host.watch({ api: API, detail: "" }) : this.#expect(this.#lines[this.#linesRead]);
    host.keepAlive(this.#waitId, this.#holdsProcess);
  }

  /** @param {import("host").Arrival | undefined} line */
  #expect(line) {
    const [callback] = this.listeners(line ? "data" : "end");
    const card = { api: API, detail: line ? host.inspect(line.text, 0) : "end", callback };
    return host.arrive(card, line?.at_ms ?? 0, () => {
      this.#waitId = undefined;
      this.#linesRead++;
      this.push(line ? `${line.text}\n` : null);
      if (!line) this.read(0);
    });
  }

  #stopWaiting() {
    host.cancel(this.#waitId);
    this.#waitId = undefined;
  }

  /** @type {(error: unknown, callback: Function) => void} */
  _destroy(error, callback) {
    this.#stopWaiting();
    this._readableState.life.emitClose = false;
    host.schedule({ api: API, detail: "close" }, "close", 0, () => this.emit("close", Boolean(error)));
    callback(error);
  }

  [CARD]() {
    return { api: API, detail: "" };
  }

  ref() {
    host.keepAlive(this.#waitId, (this.#holdsProcess = true));
    return this;
  }

  unref() {
    host.keepAlive(this.#waitId, (this.#holdsProcess = false));
    return this;
  }
}

module.exports = { ReadStream };
