// What ends with a thread: the workers that it made and, under Node.js, the ports that it held.
const host = require("host");
const bulletin = require("web/bulletin");
const links = require("web/links");

/** @type {(name: string, source: string | undefined, isModule: boolean, link: number) => number} `link` is the parent's end. */
function make(name, source, isModule, link) {
  bulletin.share();
  const thread = host.makeWorker(name, source, isModule, links.otherEnd(link));
  bulletin.post("parent", thread, host.threadId);
  return thread;
}

/** @param {number} thread */
function terminate(thread) {
  host.terminate(thread);
  release(thread);
}

/** @param {number} thread */
function release(thread) {
  for (const link of takeOwned("port", thread)) links.send(link, "close", null);
  for (const child of takeOwned("parent", thread)) terminate(child);
  for (const [link, waiter] of bulletin.read("waiter")) if (waiter.thread === thread) bulletin.post("waiter", link, undefined);
}

/** @type {(topic: string, thread: number) => number[]} */
function takeOwned(topic, thread) {
  const keys = [...bulletin.read(topic)].filter(([, owner]) => owner === thread).map(([key]) => key);
  for (const key of keys) bulletin.post(topic, key, undefined);
  return keys;
}

module.exports = { make, release, terminate };
