// An iterator over events gives what it has buffered before it closes or fails.
const { EventEmitter, on, once } = require("node:events");
async function read(label, events) {
  try {
    for await (const [value] of events) console.log(label, value);
    console.log(label, "closed");
  } catch (error) {
    console.log(label, error.message);
  }
}
const feed = new EventEmitter();
const controller = new AbortController();
read("closing", on(feed, "data", { close: ["end"] }));
read("aborting", on(feed, "data", { signal: controller.signal }));
read("failing", on(feed, "data"));
once(controller.signal, "abort").then(([event]) => console.log("heard", event.type));
feed.emit("data", 1);
feed.emit("data", 2);
feed.emit("end");
controller.abort();
feed.emit("error", new Error("broken"));
console.log(feed.eventNames());
