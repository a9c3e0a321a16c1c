// A handle's close() waits for the write that has begun, and afterwards every method rejects.
import { open, readFile, rm } from "node:fs/promises";
const handle = await open("handle-notes.txt", "w+");
handle.on("close", () => console.log("close event"));
console.log(await handle.write("tick "));
await handle.writeFile(["tock", " "]);
await handle.appendFile("tack");
console.log(await handle.read(Buffer.alloc(4), 0, 4, 5));
await handle.truncate(9);
console.log((await handle.stat()).size);
handle.write("!", 9).then(({ bytesWritten }) => console.log("wrote", bytesWritten));
const closing = handle.close();
console.log("still open:", handle.fd !== -1);
await closing;
console.log(handle.fd, await readFile("handle-notes.txt", "utf8"));
await handle.stat().catch((error) => console.log(error.code, error.message, error.syscall));
await rm("handle-notes.txt");
