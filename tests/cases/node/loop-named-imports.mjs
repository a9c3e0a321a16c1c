// Built-in modules have default and named exports.
import EventEmitter, { once } from "node:events";
import fs, { promises, readFileSync } from "fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { performance as clock } from "node:perf_hooks";
import importedProcess, { nextTick } from "node:process";
import { scheduler } from "node:timers/promises";
import { fileURLToPath } from "node:url";
console.log(once === EventEmitter.once, promises === fs.promises, importedProcess === process, clock === performance);
console.log(basename(fileURLToPath(import.meta.url)), readFileSync(new URL(import.meta.url), "utf8").slice(0, 11));
console.log(createRequire(import.meta.url)("node:fs") === fs);
nextTick(() => console.log("tick"));
await scheduler.yield();
console.log("yielded");
