const fs = require("node:fs");

// The one thread does the trips in order, so each file is there by the time that it is opened.
process.env.UV_THREADPOOL_SIZE = 1;
fs.writeFileSync("draft.tmp", "some text");
fs.rename("draft.tmp", "final.tmp", () => console.log("renamed"));
fs.readFile("final.tmp", "utf8", (error, text) => console.log("read", error, text));
fs.stat("final.tmp", (error, { size }) => console.log("measured", size));
process.on("exit", () => fs.unlinkSync("final.tmp"));
