const domain = require("node:domain");
const { EventEmitter } = require("node:events");
const fs = require("node:fs");

function watched(name) {
  return domain.create().on("error", (error) => console.log(name, "heard", error.code ?? error.message, error.domainThrown));
}
const [first, second] = [watched("first"), watched("second")];
process.on("uncaughtException", (error) => console.log("no domain heard", error.message));

const older = new EventEmitter();
second.add(older);
first.run(() => {
  console.log(process.domain === first);
  new EventEmitter().emit("error", new Error("an emitter made inside"));
  older.emit("error", new Error("an added emitter"));
  setTimeout(() => {
    fs.readFile("missing.txt", second.intercept(() => console.log("never")));
    throw new Error("a timer");
  }, 20);
});
console.log(Boolean(process.domain));
setTimeout(() => {
  throw new Error("outside");
}, 1);
second.run(() => {
  throw new Error("at once");
});
