// What WebSocket and EventSource share: a connection to no real server, on which the user's scripted messages arrive.
const host = require("host");
const { tagOf } = require("web/idl");
const network = require("web/network");

const MOST_CONNECTIONS = 1000;

/** @typedef {{ latency_ms: number, fails: boolean, status: number, shortUrl: string, body: string, isDefault: boolean }} Reply */

let connectionCount = 0;

class LiveConnection {
  #target;
  #reply;
  #dueAt_ms;
  /** @type {Set<number>} Its card, and the tasks that are still to come. */
  #work = new Set();
  /** @type {(() => void)[]} */
  #answers = [];
  #answered = 0;
  #isOver = false;

  /**
   * @param {any} target The WebSocket or EventSource.
   * @param {Reply} reply What the network answers to its URL.
   */
  constructor(target, reply) {
    if (++connectionCount > MOST_CONNECTIONS) host.exceed("connections");
    this.#target = target;
    this.#reply = reply;
    this.#dueAt_ms = host.time() + reply.latency_ms;
  }

  /** @type {(event: string, run: () => void) => void} Runs after a trip to the server and back. Answers keep their order. */
  whenAnswered(event, run) {
    this.#answers.push(run);
    const id = network.whenArrived(this.#cardFor(event), this.#reply, () => {
      this.#work.delete(id);
      this.#answers[this.#answered++]();
      if (this.#answered === this.#answers.length) this.#answers.length = this.#answered = 0;
    });
    this.#work.add(id);
  }

  /** @type {(event: string, delay_ms: number, run: () => void) => void} */
  later(event, delay_ms, run) {
    const id = host.schedule(this.#cardFor(event), "network", delay_ms, () => {
      this.#work.delete(id);
      run();
    });
    this.#work.add(id);
  }

  /** @type {(url: string, onMessage: (text: string) => void) => void} */
  open(url, onMessage) {
    host.notice("scripted-socket", url);
    const card = host.watch({ api: tagOf(this.#target), detail: this.#reply.shortUrl });
    host.keepAlive(card, true);
    this.#work.add(card);
    for (const { kind, at_ms, text } of host.program.arrivals) {
      if (kind !== "message" || at_ms < this.#dueAt_ms) continue;
      this.#work.add(host.arrive(this.#cardFor("message"), at_ms, () => onMessage(text)));
    }
  }

  end() {
    if (this.#isOver) return;
    this.#isOver = true;
    connectionCount--;
    for (const id of this.#work) host.cancel(id);
  }

  /** @param {string} event */
  #cardFor(event) {
    const callback = this.#target[`on${event}`] ?? undefined;
    return { api: tagOf(this.#target), detail: `${event} · ${this.#reply.shortUrl}`, callback };
  }
}

module.exports = { LiveConnection };
