// opendir gives entries one by one and closes itself after a loop; cp needs to be told to copy a directory.
import { cp, mkdir, opendir, readdir, rm, writeFile } from "node:fs/promises";
await mkdir("shelf/box", { recursive: true });
await writeFile("shelf/a.txt", "a");
await writeFile("shelf/box/b.txt", "b");
const directory = await opendir("shelf");
const seen = [];
for await (const entry of directory) seen.push(`${entry.name} ${entry.isDirectory()}`);
console.log(directory.path, seen.sort());
await directory.close().catch((error) => console.log(error.code));
await cp("shelf", "shelf-copy").catch((error) => console.log(error.name, error.message));
await cp("shelf", "shelf-copy", { recursive: true });
await writeFile("shelf/a.txt", "changed");
console.log((await readdir("shelf-copy", { recursive: true })).sort());
for (const path of ["shelf", "shelf-copy"]) await rm(path, { recursive: true });
