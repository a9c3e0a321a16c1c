// `fs.watch`, which hears of the program's own changes as Linux tells them: https://nodejs.org/api/fs.html#class-fsfswatcher
const host = require("host");
const EventEmitter = require("node/events");
const folder = require("node/fs/folder");
const pool = require("node/fs/pool");
const { toOptions, toPath } = require("node/fs/arguments");
const { basename, dirname, resolve } = require("node/path");

class FSWatcher extends EventEmitter {
  #absolute;
  #card;
  /** What has not been told yet. @type {{ event: string, name: string, trip: number }[]} */
  #changes = [];

  /**
   * @param {string} path
   * @param {Function} [listener]
   */
  constructor(path, listener) {
    super();
    this.#absolute = resolve(path);
    this.#card = host.watch({ api: "fs.watch", detail: path, callback: listener });
    folder.watchers.add(this.#hear);
    if (listener) this.on("change", listener);
  }

  /** @type {(event: string, absolute: string) => void} */
  #hear = (event, absolute) => {
    if (absolute !== this.#absolute && dirname(absolute) !== this.#absolute) return;
    const [name, trip, last] = [basename(absolute), pool.countTrips(), this.#changes.at(-1)];
    // The same change again, with no turn of the loop between, is told only once.
    if (last?.event === event && last.name === name && last.trip === trip) return;
    this.#changes.push({ event, name, trip });
    if (last) return;
    const card = { api: "fs.watch", detail: `${event} ${name}`, callback: this.listeners("change")[0] };
    host.schedule(card, "network", 0, () => this.#tell());
  };

  #tell() {
    for (const { event, name } of this.#changes.splice(0)) {
      if (folder.watchers.has(this.#hear)) host.call(this.emit, this, ["change", event, name]);
    }
  }

  close() {
    if (!folder.watchers.delete(this.#hear)) return;
    host.cancel(this.#card);
    const emitClose = () => this.emit("close");
    host.nextTick(emitClose, []);
  }

  ref() {
    host.keepAlive(this.#card, true);
    return this;
  }

  unref() {
    host.keepAlive(this.#card, false);
    return this;
  }
}

/** @type {(path: unknown, ...rest: any[]) => FSWatcher} */
function watch(givenPath, ...rest) {
  const path = toPath(givenPath, "filename");
  const listener = typeof rest.at(-1) === "function" ? rest.pop() : undefined;
  const { persistent = true, recursive, signal } = toOptions(rest[0]);
  if (recursive) host.unsupported("fs.watch with the recursive option");
  pool.catchUp(path);
  folder.get(path, { syscall: "watch", path });
  const watcher = new FSWatcher(path, listener);
  if (signal?.aborted) watcher.close();
  else signal?.addEventListener("abort", () => watcher.close(), { once: true });
  return persistent ? watcher.ref() : watcher.unref();
}

module.exports = { watch };
