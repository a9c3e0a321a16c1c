// Those in `Atomics.waitAsync`, in any thread. Each is woken by a letter on a link of its own.
const host = require("host");
const bulletin = require("web/bulletin");
const links = require("web/links");

const CARD = { api: "Atomics.waitAsync" };

const port = host.openPort();
/** This thread's, by link. @type {Map<number, (result: string) => void>} */
const finishers = new Map();

/** @type {(buffer: SharedArrayBuffer, byte: number, mostMs: number) => Promise<string>} Waiting does not keep Node.js alive. */
function add(buffer, byte, mostMs) {
  const link = host.openLink();
  return new Promise((resolve) => {
    const timeOut = () => bulletin.read("waiter").has(link) && finish("timed-out");
    const card = mostMs === Infinity ? host.watch(CARD) : host.schedule(CARD, "network", mostMs, timeOut);
    /** @param {string} result */
    function finish(result) {
      finishers.delete(link);
      bulletin.post("waiter", link, undefined);
      host.cancel(card);
      resolve(result);
    }
    host.keepAlive(card, false);
    finishers.set(link, finish);
    links.listen(link, { label: CARD.api, list: port }, () => finish("ok"));
    bulletin.post("waiter", link, { thread: host.threadId, buffer, byte });
  });
}

/** @type {(buffer: SharedArrayBuffer, byte: number, most: number) => number} Returns how many it woke. */
function wake(buffer, byte, most) {
  const waiting = [...bulletin.read("waiter")].filter(([, at]) => at.byte === byte && isSameMemory(at.buffer, buffer));
  // Links are numbered in the order in which they were opened.
  const woken = waiting.map(([link]) => link).sort((a, b) => a - b).slice(0, most);
  for (const link of woken) bulletin.post("waiter", link, undefined);
  for (const link of woken) {
    const finish = finishers.get(link);
    if (finish) host.keepAlive(host.schedule({ api: "notify", detail: CARD.api }, "message", 0, () => finish("ok"), port), false);
    else links.send(links.otherEnd(link), "notify", null);
  }
  return woken.length;
}

/** @type {(one: SharedArrayBuffer, other: SharedArrayBuffer) => boolean} No thread can run while the bit is flipped. */
function isSameMemory(one, other) {
  const [flipped, watched] = [new Uint8Array(one), new Uint8Array(other)];
  const before = watched[0];
  flipped[0] ^= 1;
  const isSame = watched[0] !== before;
  flipped[0] ^= 1;
  return isSame;
}

module.exports = { add, wake };
