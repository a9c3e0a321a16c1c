// Computing that a built-in does, on a thread of Node's pool or on the program's own.
const host = require("host");

/** Handing work to the pool and hearing back takes this long, as for a file. */
const LEAST_POOL_MS = 0.5;
/** Quicker calls are added up, so that a loop of small hashes takes its time without a step for each. */
const LEAST_BLOCK_MS = 1;

/** @type {Map<string, number>} */
const startedByApi = new Map();
let owedMs = 0;

/**
 * Numbers the cards of each API, since several are often alike.
 * @type {(api: string, detail: string, callback?: Function) => import("host").Card}
 */
function numberedCard(api, detail, callback) {
  const number = (startedByApi.get(api) ?? 0) + 1;
  startedByApi.set(api, number);
  return { api, detail: `#${number} ${detail}`, callback };
}

/** @type {(card: import("host").Card, ms: number, done: () => void, trips?: number) => void} */
function inPool(card, ms, done, trips = 1) {
  host.request(card, { ms: Math.max(ms, LEAST_POOL_MS), trips, holdsSeat: true }, done);
}

/** @type {(api: string, ms: number) => void} */
function onThisThread(api, ms) {
  if (ms >= LEAST_BLOCK_MS) return host.block(ms, "work", api);
  owedMs += ms;
  if (owedMs < LEAST_BLOCK_MS) return;
  host.block(owedMs, "work", api);
  owedMs = 0;
}

module.exports = { inPool, numberedCard, onThisThread };
