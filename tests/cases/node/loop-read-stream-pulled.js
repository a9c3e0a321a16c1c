// A read stream waits for `for await`, for `read` and for `resume`; leaving the loop early destroys it.
const { once } = require("node:events");
const fs = require("node:fs");
const open = () => fs.createReadStream(__filename, { highWaterMark: 4, start: 3, end: 12 });
(async () => {
  for await (const chunk of open().on("close", () => console.log("close"))) {
    console.log(chunk);
    process.nextTick(() => console.log("  tick"));
    Promise.resolve().then(() => console.log("  promise"));
  }
  const abandoned = open().on("error", (error) => console.log(error.name));
  for await (const chunk of abandoned) if (chunk.length > 0) break;
  console.log("left early:", abandoned.destroyed, abandoned.closed);
  await new Promise((resolve) => abandoned.on("close", resolve));

  const pulled = open().setEncoding("utf8");
  pulled.on("readable", () => console.log("readable:", [pulled.read(3), pulled.read(3)]));
  await once(pulled, "close");

  const paused = open().on("data", (chunk) => {
    console.log(`data: ${chunk}`);
    paused.pause();
    setTimeout(() => console.log("waiting:", paused.resume().readableLength), 60);
  });
})();
