// A store follows its own work through ticks, promises, timers and files, but not into an emitter's listeners.
const { AsyncLocalStorage, AsyncResource } = require("node:async_hooks");
const { EventEmitter } = require("node:events");
const fs = require("node:fs");
const storage = new AsyncLocalStorage();
const emitter = new EventEmitter();
const log = (where) => console.log(where, storage.getStore());
async function handle(delay) {
  process.nextTick(log, "tick");
  await null;
  log("await");
  await new Promise((resolve) => setTimeout(() => resolve(log("timer")), delay));
  fs.stat(__filename, () => setImmediate(log, "file, then immediate"));
}
storage.run("first", handle, 10);
storage.run("second", handle, 80);
const inThird = storage.run("third", () => {
  emitter.on("ping", () => log("listener"));
  emitter.on("ping", AsyncResource.bind(() => log("bound listener")));
  storage.exit(log, "exit");
  return AsyncLocalStorage.snapshot();
});
storage.run("fourth", () => emitter.emit("ping"));
inThird(log, "snapshot");
log("outside");
setTimeout(() => storage.enterWith("entered"), 150);
setTimeout(log, 150, "next timer");
