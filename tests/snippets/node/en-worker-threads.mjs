// expect: runs
import { Worker, isMainThread, parentPort } from "node:worker_threads";

if (isMainThread) new Worker(new URL(import.meta.url)).on("message", console.log);
else parentPort.postMessage("hello from the worker");
