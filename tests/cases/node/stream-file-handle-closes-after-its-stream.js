// Closing a FileHandle waits for what its stream still holds.
const fs = require("node:fs/promises");
(async () => {
  const output = await fs.open("stream-handle.tmp", "w");
  const writer = output.createWriteStream().on("finish", () => console.log("finish"));
  for (const line of ["one\n", "two\n"]) writer.write(line);
  await output.close();
  for await (const line of (await fs.open("stream-handle.tmp")).readLines()) console.log(line);
  await fs.unlink("stream-handle.tmp");
})();
