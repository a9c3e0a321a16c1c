// An emit calls the listeners that were there when it began.
const EventEmitter = require("node:events");
const bell = new EventEmitter();
const second = () => console.log("second");
bell.on("removeListener", (type) => console.log("removed from", type));
bell.once("ring", () => {
  console.log("first");
  bell.off("ring", second).on("ring", () => console.log("added"));
});
bell.on("ring", second).prependListener("ring", function () {
  console.log("prepended", this === bell);
});
bell.emit("ring");
bell.emit("ring");
console.log(bell.eventNames(), bell.listenerCount("ring"));
console.log(bell.removeAllListeners().emit("ring"), bell);
