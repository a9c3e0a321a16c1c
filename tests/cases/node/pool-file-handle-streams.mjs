// A stream made from a handle closes the handle when it is done.
import { open, rm } from "node:fs/promises";
import { once } from "node:events";
const output = await open("handle-stream.txt", "w");
const writer = output.createWriteStream();
writer.write("round ");
writer.end("and round");
await once(writer, "close");
const input = await open("handle-stream.txt");
const reader = input.createReadStream({ encoding: "utf8", highWaterMark: 6 });
reader.on("data", (chunk) => console.log(chunk));
await once(reader, "close");
console.log(output.fd, input.fd);
await rm("handle-stream.txt");
