// A worker as its parent holds it. One link carries its messages, and another its output and its news.
const host = require("host");
const { codedError, invalidType } = require("node/errors");
const EventEmitter = require("node/events");
const { refuseCalls } = require("node/members");
const links = require("web/links");

const FOLDER = "/app/";

/** @typedef {{ eval?: boolean, workerData?: unknown, transferList?: object[], env?: any, argv?: unknown[], stdin?: boolean, stdout?: boolean, stderr?: boolean }} Options */

class Worker extends EventEmitter {
  #news = { link: host.openLink(), list: host.openPort() };
  #messages = { link: host.openLink(), list: host.openPort() };
  #name;
  #thread;
  #hold;
  #hasExited = false;
  /** Messages wait for the first listener. @type {unknown[] | undefined} */
  #unheard = [];

  /** @param {string | { href: string }} filename @param {Options} [options] */
  constructor(filename, options = {}) {
    super();
    const piped = ["stdin", "stdout", "stderr"].find((name) => /** @type {any} */ (options)[name]);
    if (piped || typeof options.env === "symbol") host.unsupported(`the ${piped ?? "SHARE_ENV"} option of Worker`);
    const path = options.eval ? "[worker eval]" : resolve(filename);
    const file = options.eval ? undefined : findFile(path);
    // A worker with no file fails as it loads, so that its parent gets the same events.
    const missing = `throw Object.assign(new Error(${JSON.stringify(`Cannot find module '${path}'`)}), { code: "MODULE_NOT_FOUND" });`;
    const source = file ? undefined : options.eval ? `${filename}` : missing;
    this.#name = file ?? (options.eval ? "eval" : path);
    require("node/fs/sharing").begin();
    const setup = {
      workerData: options.workerData,
      environment: require("node/worker/inside").given.environment,
      env: { ...(options.env ?? require("node/environment")) },
      argv: [path, ...(options.argv ?? []).map(String)],
      news: links.otherEnd(this.#news.link),
    };
    links.send(this.#messages.link, "", setup, options.transferList);
    this.#thread = host.makeWorker(this.#name, source, false, links.otherEnd(this.#messages.link));
    this.#hold = host.watch({ api: "Worker", detail: this.#name });
    this.ref();
    links.listen(this.#news.link, { label: this.#name, list: this.#news.list }, this.#hear.bind(this));
    this.#listen(undefined);
    this.on("newListener", (/** @type {string} */ type, /** @type {Function} */ listener) => {
      if (type !== "message") return;
      this.#listen(listener);
      const unheard = this.#unheard ?? [];
      this.#unheard = undefined;
      for (const data of unheard) {
        host.schedule({ api: "message", detail: this.#name, callback: listener }, "message", 0, () => this.emit("message", data), this.#messages.list);
      }
    });
    host.startWorker(this.#thread, this.#name);
  }

  get threadId() {
    return this.#hasExited ? -1 : this.#thread;
  }

  /** @param {unknown} value @param {unknown} [transferList] */
  postMessage(value, transferList = undefined) {
    if (!this.#hasExited) links.send(this.#messages.link, "message", value, transferList);
  }

  terminate() {
    if (this.#hasExited) return Promise.resolve();
    this.ref();
    host.terminate(this.#thread);
    return new Promise((resolveStatus) => this.once("exit", resolveStatus));
  }

  ref() {
    host.keepAlive(this.#hold, true);
  }

  unref() {
    host.keepAlive(this.#hold, false);
  }

  /** @param {Function | undefined} callback */
  #listen(callback) {
    links.listen(this.#messages.link, { label: this.#name, callback, list: this.#messages.list }, this.#hear.bind(this));
  }

  /** @param {string} name @param {{ data: any }} contents */
  #hear(name, { data }) {
    if (name === "message" && this.#unheard) this.#unheard.push(data);
    else if (name === "message") this.emit(name, data);
    else if (name === "") this.#announce(data);
    else if (name === "error") this.emit(name, Object(data.error) === data.error ? Object.assign(data.error, data.fields) : data.error);
    else if (name === "stdout" || name === "stderr") this.#print(name, data);
    else if (name === "exit") {
      this.#hasExited = true;
      host.cancel(this.#hold);
      this.emit(name, data);
    }
  }

  /** It is a card only if the program listens. @param {string} type */
  #announce(type) {
    const [callback] = this.listeners(type);
    if (callback) host.schedule({ api: type, detail: this.#name, callback }, "message", 0, () => this.emit(type), this.#news.list);
  }

  /** @param {"stdout" | "stderr"} stream @param {string[]} texts */
  #print(stream, texts) {
    for (const text of texts) host.write(stream, text);
    links.send(this.#news.link, "", stream);
  }
}
refuseCalls(Worker.prototype, "Worker", "cpuUsage getHeapSnapshot getHeapStatistics");

/** @param {any} filename */
function resolve(filename) {
  if (filename?.protocol === "file:") return decodeURIComponent(filename.pathname);
  if (filename?.protocol === "data:") host.unsupported("a Worker from a data: URL");
  if (typeof filename !== "string") throw invalidType("filename", "of type string or an instance of URL", filename);
  if (/^\.{0,2}\//.test(filename)) return require("node/path").resolve(filename);
  const rule = "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'.";
  const hint = filename.startsWith("file://") ? " Wrap file:// URLs with `new URL`." : "";
  throw codedError(TypeError, "ERR_WORKER_PATH", `${rule}${hint} Received "${filename}"`);
}

/** @param {string} path */
function findFile(path) {
  if (!path.startsWith(FOLDER)) return undefined;
  const found = ["", ".js", "/index.js"].map((ending) => host.fileAt(path.slice(FOLDER.length - 1) + ending));
  const file = found.find(({ text }) => text !== null);
  if (!file) host.notice("missing-file", found[0].name);
  return file?.name;
}

module.exports = { Worker };
