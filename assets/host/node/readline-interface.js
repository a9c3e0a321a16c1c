// Cuts a stream into lines, with no terminal to edit them in: https://nodejs.org/api/readline.html#class-interfaceconstructor
const host = require("host");
const EventEmitter = require("node/events");
const { StringDecoder } = require("node/chunk-decoder");
const { AbortError, codedError } = require("node/errors");

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;
const LEAST_CRLF_DELAY_MS = 100;
const MOST_UNREAD_LINES = 1024;

/** The method that both forms of `question` call. */
const ASK = Symbol("ask");

class Interface extends EventEmitter {
  line = "";
  cursor = 0;
  terminal = false;
  /** @type {string[]} */
  history = [];
  #prompt;
  #decoder = new StringDecoder();
  #unfinishedLine = "";
  /** When a chunk last ended in a carriage return, whose line feed may open the next. */
  #returnAtMs = -Infinity;
  /** @type {{ callback: Function, oldPrompt: string } | undefined} */
  #question;
  /** @type {AsyncIterator<string> | undefined} */
  #lines;

  /** @param {any[]} args Options, or the input, output, completer and terminal flag. */
  constructor(...args) {
    super();
    const options = args[0]?.input ? args[0] : { input: args[0], output: args[1], terminal: args[3] };
    const { input, output, prompt = "> ", crlfDelay, signal, terminal } = options;
    if (terminal ?? output?.isTTY) host.unsupported("readline with a terminal");
    this.input = input;
    if ("isInteractive" in input) input.isInteractive = true;
    this.output = output;
    this.crlfDelay = Math.max(LEAST_CRLF_DELAY_MS, crlfDelay || 0);
    this.#prompt = prompt;

    const readLines = (/** @type {unknown} */ chunk) => this.#take(chunk);
    const closeInterface = () => {
      if (this.#unfinishedLine) this.emit("line", this.#unfinishedLine);
      this.close();
    };
    const listeners = Object.entries({
      error: (/** @type {unknown} */ error) => this.emit("error", error),
      data: readLines,
      end: closeInterface,
    });
    for (const [type, listener] of listeners) input.on(type, listener);
    this.once("close", () => listeners.forEach(([type, listener]) => input.removeListener(type, listener)));
    const closeOnAbort = () => this.close();
    if (signal?.aborted) host.nextTick(closeOnAbort, []);
    else signal?.addEventListener("abort", closeOnAbort, { once: true });
    input.resume();
  }

  /** @param {unknown} chunk */
  #take(chunk) {
    let text = this.#decoder.write(chunk);
    if (text.startsWith("\n") && host.time() - this.#returnAtMs <= this.crlfDelay && this.#returnAtMs >= 0) text = text.slice(1);
    this.#returnAtMs = text.endsWith("\r") ? host.time() : -Infinity;
    // Splitting on a string is far quicker than on a pattern.
    const lines = text.split(["\r", "\u2028", "\u2029"].some((end) => text.includes(end)) ? LINE_END : "\n");
    lines[0] = this.#unfinishedLine + lines[0];
    this.#unfinishedLine = lines.pop();
    for (const line of lines) {
      const callback = this.#endQuestion();
      if (callback) callback(line);
      else this.emit("line", line);
    }
  }

  /** @returns {Function | undefined} What was waiting for an answer. */
  #endQuestion() {
    const question = this.#question;
    this.#question = undefined;
    if (question) this.#prompt = question.oldPrompt;
    return question?.callback;
  }

  /**
   * A question asked while another is open only repeats the first.
   * @type {(query: string, signal: any, onAnswer: Function, onAbort?: (error: Error) => void) => void}
   */
  [ASK](query, signal, onAnswer, onAbort) {
    if (signal?.aborted) return onAbort?.(new AbortError(signal));
    this.#checkOpen();
    const cancel = () => {
      if (this.#endQuestion()) this.output?.write("\r\n");
      onAbort?.(new AbortError(signal));
    };
    /** @param {string} answer */
    const callback = (answer) => {
      signal?.removeEventListener("abort", cancel);
      onAnswer(answer);
    };
    signal?.addEventListener("abort", cancel, { once: true });
    if (!this.#question) {
      this.#question = { callback, oldPrompt: this.#prompt };
      this.#prompt = query;
    }
    this.prompt();
  }

  #checkOpen() {
    if (this.closed) throw codedError(Error, "ERR_USE_AFTER_CLOSE", "readline was closed");
  }

  prompt() {
    if (this.paused) this.resume();
    this.output?.write(this.#prompt);
  }
  getPrompt() {
    return this.#prompt;
  }
  /** @param {string} prompt */
  setPrompt(prompt) {
    this.#prompt = prompt;
  }
  getCursorPos() {
    return { cols: this.#prompt.length, rows: 0 };
  }

  /** @param {unknown} text Counts as input. */
  write(text) {
    this.#checkOpen();
    if (this.paused) this.resume();
    if (text !== undefined) this.#take(text);
  }

  pause() {
    this.#checkOpen();
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit("pause");
    return this;
  }

  resume() {
    this.#checkOpen();
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit("resume");
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit("close");
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.asyncIterator]() {
    const options = { close: ["close"], highWaterMark: MOST_UNREAD_LINES };
    return (this.#lines ??= require("node/events-waiting").on(this, "line", options, (/** @type {string[]} */ args) => args[0]));
  }
}

module.exports = { ASK, Interface };
