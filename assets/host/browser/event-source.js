// https://html.spec.whatwg.org/#server-sent-events. The server never hangs up, so that scripted messages can follow its own.
const host = require("host");
const { Event, EventTarget, MessageEvent, defineHandlers, fire } = require("web/events");
const { INSPECT, defineInterface, domError, inConstructor, pick, requireArguments, show } = require("web/idl");
const { LiveConnection } = require("web/live-connection");
const network = require("web/network");

const STATES = { CONNECTING: 0, OPEN: 1, CLOSED: 2 };
const { CONNECTING, OPEN, CLOSED } = STATES;
const EVENT_GAP_MS = 500;
const RETRY_MS = 3000;

/** @typedef {{ type: string, data: string, id?: string }} ServerEvent */

class EventSource extends EventTarget {
  #url;
  #withCredentials;
  #state = CONNECTING;
  #lastEventId = "";
  /** @type {import("../web/live-connection").LiveConnection} */
  #connection;

  /**
   * @param {unknown} url
   * @param {{ withCredentials?: boolean } | undefined} init
   */
  constructor(url, init = undefined) {
    const prefix = inConstructor("EventSource");
    requireArguments(prefix, 1, arguments.length);
    super();
    this.#url = network.resolveUrl(`${url}`);
    if (!this.#url) throw domError("SyntaxError", `${prefix}Cannot open an EventSource to '${url}'. The URL is invalid.`);
    this.#withCredentials = Boolean(init?.withCredentials);
    const reply = network.request("GET", this.#url.href, null, true);
    this.#connection = new LiveConnection(this, reply);
    this.#enter(CONNECTING);
    this.#connect(reply);
  }

  get url() {
    return this.#url.href;
  }
  get withCredentials() {
    return this.#withCredentials;
  }
  get readyState() {
    return this.#state;
  }

  close() {
    this.#connection.end();
    this.#enter(CLOSED);
  }

  /** @param {import("../web/live-connection").Reply} reply */
  #connect(reply) {
    if (!reply.fails && reply.status === 200) return this.#connection.whenAnswered("open", () => this.#open(reply));
    this.#connection.whenAnswered("error", () => {
      // A server that cannot be reached is tried again; one that says no is not.
      if (reply.fails) this.#connection.later("retry", RETRY_MS, () => this.#connect(reply));
      else this.close();
      fire(this, new Event("error"));
    });
  }

  /** @param {import("../web/live-connection").Reply} reply */
  #open({ body, isDefault }) {
    this.#connection.open(this.#url.href, (data) => this.#receive({ type: "message", data }));
    if (!isDefault) this.#play(eventsIn(body), 0);
    this.#enter(OPEN);
    fire(this, new Event("open"));
  }

  /** @type {(events: ServerEvent[], index: number) => void} */
  #play(events, index) {
    if (index === events.length) return;
    this.#connection.later(events[index].type, EVENT_GAP_MS, () => {
      this.#play(events, index + 1);
      this.#receive(events[index]);
    });
  }

  /** @param {ServerEvent} event */
  #receive({ type, data, id }) {
    this.#lastEventId = id ?? this.#lastEventId;
    fire(this, new MessageEvent(type, { data, origin: this.#url.origin, lastEventId: this.#lastEventId }));
  }

  /** @param {number} state */
  #enter(state) {
    this.#state = state;
    host.show(this, { url: this.#url.href, readyState: state });
  }

  /** @param {number} depth */
  [INSPECT](depth) {
    return show("EventSource", pick(this, ["url", "withCredentials", "readyState"]), depth);
  }
}

Object.assign(EventSource, STATES);
Object.assign(EventSource.prototype, STATES);
defineInterface(EventSource);
defineHandlers(EventSource.prototype, ["open", "message", "error"]);

/** @type {(body: string) => ServerEvent[]} A body with no `data` field is taken as a message on each line. */
function eventsIn(body) {
  const lines = body.split(/\r\n|\r|\n/);
  if (!/^data(:|$)/m.test(body)) return lines.filter(Boolean).map((data) => ({ type: "message", data }));
  const events = [];
  let [type, id] = ["", ""];
  let data = [];
  for (const line of [...lines, ""]) {
    const [, field, value] = /^([^:]*):? ?(.*)$/s.exec(line) ?? [];
    if (field === "data") data.push(value);
    else if (field === "event") type = value;
    else if (field === "id") id = value;
    if (line !== "") continue;
    if (data.length > 0) events.push({ type: type || "message", data: data.join("\n"), id });
    type = "";
    data = [];
  }
  return events;
}

module.exports = { EventSource };
