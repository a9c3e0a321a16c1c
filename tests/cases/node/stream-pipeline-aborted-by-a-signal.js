// An abort destroys every stage, and the pipeline rejects once they have closed.
const { PassThrough, Writable } = require("node:stream");
const { pipeline } = require("node:stream/promises");
const controller = new AbortController();
const source = new PassThrough().on("close", () => console.log("source closed"));
const sink = new Writable({ write: () => controller.abort() }).on("close", () => console.log("sink closed"));
pipeline(source, sink, { signal: controller.signal }).catch((error) => console.log(error.name, error.code));
source.write("first");
