// A worker as its parent holds it. One link carries its messages, and another its output and its news.
const host = require("host");
const EventEmitter = require("node/events");
const { refuseCalls, refuseUses } = require("node/members");
const { Inbox } = require("node/worker/inbox");
const links = require("web/links");

const USUAL_LIMITS = { maxYoungGenerationSizeMb: 192, maxOldGenerationSizeMb: 4096, codeRangeSizeMb: 0, stackSizeMb: 4 };

/** @typedef {"stdout" | "stderr"} Output */

/**
 * @typedef {object} Options
 * @property {boolean} [eval]
 * @property {string} [name]
 * @property {unknown} [workerData]
 * @property {object[]} [transferList]
 * @property {any} [env]
 * @property {unknown[]} [argv]
 * @property {object} [resourceLimits]
 * @property {boolean} [stdin]
 * @property {boolean} [stdout]
 * @property {boolean} [stderr]
 */

class Worker extends EventEmitter {
  #news = { link: host.openLink(), list: host.openPort() };
  #messages = { link: host.openLink(), list: host.openPort() };
  #name;
  #thread;
  #setup;
  #hold;
  #isReferenced = true;
  /** A first listener for messages holds the process too, until `unref`. */
  #isPortReferenced = false;
  #hasStarted = false;
  #hasExited = false;
  /** The task that will emit `online`. @type {number | undefined} */
  #onlineTask;
  /** @type {Record<Output, { isKeptBack?: boolean, stream?: any }>} */
  #outputs;
  #inbox = new Inbox({
    isListening: () => this.listenerCount("message") > 0,
    read: (/** @type {unknown} */ data) => this.emit("message", data),
    schedule: (/** @type {() => void} */ run) => this.#schedule("message", this.#messages.list, run),
  });

  /** @param {string | { href: string }} filename @param {Options} [options] */
  constructor(filename, options = {}) {
    super();
    if (options.stdin) host.unsupported("the stdin option of Worker");
    if (typeof options.env === "symbol") host.unsupported("the SHARE_ENV option of Worker");
    const { name, path, source } = require("node/worker/script").findScript(filename, options.eval);
    this.#name = name;
    this.#outputs = { stdout: { isKeptBack: options.stdout }, stderr: { isKeptBack: options.stderr } };
    this.#setup = {
      workerData: options.workerData,
      environment: require("node/worker/inside").given.environment,
      threadName: options.name?.trim() || "WorkerThread",
      resourceLimits: { ...USUAL_LIMITS, ...options.resourceLimits },
      env: { ...(options.env ?? require("node/environment")) },
      argv: [path, ...(options.argv ?? []).map(String)],
      news: links.otherEnd(this.#news.link),
    };
    require("node/fs/sharing").begin();
    links.send(this.#messages.link, "", this.#setup, options.transferList);
    this.#thread = require("web/threads").make(name, source, false, this.#messages.link);
    this.#hold = host.watch({ api: "Worker", detail: `${this.#thread} · ${name}` });
    this.#updateHold();
    links.listen(this.#news.link, { label: name, list: this.#news.list }, this.#hear.bind(this));
    this.#listen(undefined);
    this.#followListeners();
    host.startWorker(this.#thread, name);
  }

  get threadId() {
    return this.#hasExited ? -1 : this.#thread;
  }
  get threadName() {
    return this.#hasExited ? null : this.#setup.threadName;
  }
  get resourceLimits() {
    return this.#hasExited ? {} : { ...this.#setup.resourceLimits };
  }
  get stdin() {
    return null;
  }
  get stdout() {
    return this.#streamOf("stdout");
  }
  get stderr() {
    return this.#streamOf("stderr");
  }

  /** @param {unknown} value @param {unknown} [transferList] */
  postMessage(value, transferList = undefined) {
    if (!this.#hasExited) links.send(this.#messages.link, "message", value, transferList);
  }

  terminate() {
    if (this.#hasExited) return Promise.resolve();
    this.ref();
    require("web/threads").terminate(this.#thread);
    return new Promise((resolveStatus) => this.once("exit", resolveStatus));
  }

  ref() {
    this.#isReferenced = true;
    this.#updateHold();
  }

  unref() {
    this.#isReferenced = this.#isPortReferenced = false;
    this.#updateHold();
  }

  #updateHold() {
    host.keepAlive(this.#hold, this.#isReferenced || this.#isPortReferenced);
  }

  #followListeners() {
    this.on("newListener", (/** @type {string} */ type, /** @type {Function} */ listener) => {
      if (type !== "message") return;
      this.#isPortReferenced ||= this.listenerCount(type) === 0;
      this.#updateHold();
      this.#listen(listener);
      this.#inbox.resume();
    });
    this.on("removeListener", () => {
      this.#isPortReferenced &&= this.listenerCount("message") > 0;
      this.#updateHold();
    });
  }

  /** @param {Function | undefined} callback */
  #listen(callback) {
    links.listen(this.#messages.link, { label: this.#name, callback, list: this.#messages.list }, this.#hear.bind(this));
  }

  /** @param {string} name @param {{ data: any }} contents */
  #hear(name, { data }) {
    // Nothing that the worker did may overtake the news that it started.
    if (this.#onlineTask !== undefined) this.#emitOnline();
    if (name === "message") this.#inbox.receive(data);
    else if (name === "") this.#comeOnline();
    else if (name === "error") this.emit(name, data.fields ? Object.assign(data.error, data.fields) : data.error);
    else if (name === "stdout" || name === "stderr") this.#print(name, data);
    else if (name === "exit") this.#exit(this.#hasStarted ? data : 0);
  }

  /** It is a card only if the program listens. */
  #comeOnline() {
    this.#hasStarted = true;
    if (this.listenerCount("online") > 0) this.#onlineTask = this.#schedule("online", this.#news.list, () => this.#emitOnline());
  }

  #emitOnline() {
    host.cancel(this.#onlineTask);
    this.#onlineTask = undefined;
    this.emit("online");
  }

  /** @type {(type: string, list: number, run: () => void) => number} */
  #schedule(type, list, run) {
    return host.schedule({ api: type, detail: this.#name, callback: this.listeners(type)[0] }, "message", 0, run, list);
  }

  /** @param {number} status */
  #exit(status) {
    while (!this.#inbox.isEmpty) this.emit("message", this.#inbox.take());
    this.#hasExited = true;
    host.cancel(this.#hold);
    for (const { stream } of Object.values(this.#outputs)) stream?.push(null);
    if (this.#isReferenced) return void this.emit("exit", status);
    // Its port closes first, and the process may end with that.
    host.keepAlive(host.schedule({ api: "exit", detail: this.#name }, "network", 1, () => this.emit("exit", status)), false);
  }

  /** @param {Output} name */
  #streamOf(name) {
    return (this.#outputs[name].stream ??= new (host.builtin("stream").Readable)({ read() {} }));
  }

  /** @param {Output} name @param {string[]} texts */
  #print(name, texts) {
    const { isKeptBack, stream } = this.#outputs[name];
    for (const text of texts) {
      if (!isKeptBack) host.write(name, text);
      if (isKeptBack || stream) this.#streamOf(name).push(text);
    }
    links.send(this.#news.link, "", name);
  }
}
refuseCalls(Worker.prototype, "Worker", "cpuUsage getHeapSnapshot getHeapStatistics startCpuProfile startHeapProfile");
refuseUses(Worker.prototype, "Worker", "performance");

module.exports = { Worker };
