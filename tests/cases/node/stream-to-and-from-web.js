// A stream of Node's goes through a web stream, and back.
const { Readable } = require("node:stream");
const upper = new TransformStream({ transform: (word, controller) => controller.enqueue(word.toUpperCase()) });
const source = Readable.from(["north", "south"]).on("close", () => console.log("source closed"));
Readable.fromWeb(Readable.toWeb(source).pipeThrough(upper), { objectMode: true })
  .on("data", (word) => console.log(word))
  .on("end", () => console.log("end"));
