// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface, and https://w3c.github.io/longtasks/
const host = require("host");
const timeline = require("web/user-timing");
const { IN_BROWSER, defineInterface, domError, inConstructor, inMethod } = require("web/idl");

/** @typedef {{ name: string, entryType: string, startTime: number, duration: number }} Entry */

const SIMULATED_TYPES = IN_BROWSER ? ["longtask", "mark", "measure"] : ["function", "mark", "measure"];
const OTHER_TYPES = IN_BROWSER
  ? [
      "element", "event", "first-input", "largest-contentful-paint", "layout-shift", "long-animation-frame", "navigation",
      "paint", "resource", "visibility-state",
    ]
  : ["dns", "gc", "http", "http2", "net", "resource"];
const IN_THIS_WINDOW = { containerType: "window", containerSrc: "", containerId: "", containerName: "" };

/** @type {Set<PerformanceObserver>} */
const observers = new Set();
/** Those with entries to be told of. @type {Set<PerformanceObserver>} */
const due = new Set();
/** @type {Entry[]} */
const longTasks = [];
let isDeliveryQueued = false;
/** @type {(entry: Entry) => void} */
let announce;

class PerformanceObserver {
  #callback;
  /** @type {Set<string>} */
  #types = new Set();
  /** @type {Entry[]} */
  #entries = [];
  /** Whether it was first given one `type`, rather than `entryTypes`. @type {boolean | undefined} */
  #takesSingleTypes;
  /** @type {import("host").Id | undefined} */
  #card;

  static {
    announce = (entry) => {
      for (const observer of observers) if (observer.#types.has(entry.entryType)) observer.#add(entry);
    };
  }

  /** @param {Function} callback */
  constructor(callback) {
    if (!IN_BROWSER) require("node/errors").checkType(callback, "callback", "function");
    if (typeof callback !== "function") {
      throw new TypeError(`${inConstructor("PerformanceObserver")}parameter 1 is not of type 'Function'.`);
    }
    this.#callback = callback;
  }

  static get supportedEntryTypes() {
    return [...SIMULATED_TYPES, ...OTHER_TYPES].sort();
  }

  /** @param {{ entryTypes?: string[], type?: string, buffered?: boolean }} [options] */
  observe({ entryTypes, type, buffered } = {}) {
    this.#checkForm(entryTypes, type);
    const asked = entryTypes ?? [`${type}`];
    const refused = asked.find((name) => OTHER_TYPES.includes(name));
    if (refused) host.unsupported(`performance entries of type "${refused}"`);
    this.#types = new Set([...(entryTypes ? [] : this.#types), ...asked.filter((name) => SIMULATED_TYPES.includes(name))]);
    if (this.#types.size === 0) return this.disconnect();
    observers.add(this);
    host.cancel(this.#card);
    this.#card = host.watch({ api: "PerformanceObserver", detail: [...this.#types].join(", "), callback: this.#callback });
    host.keepAlive(this.#card, false);
    if (!buffered || type === undefined || type === "function") return;
    for (const entry of type === "longtask" ? longTasks : timeline.find(undefined, type)) this.#add(entry);
  }

  /** @type {(entryTypes: unknown, type: unknown) => void} */
  #checkForm(entryTypes, type) {
    if ((entryTypes === undefined) === (type === undefined)) throw wrongOptions(entryTypes);
    this.#takesSingleTypes ??= type !== undefined;
    if (this.#takesSingleTypes === (type !== undefined)) return;
    const [before, now] = this.#takesSingleTypes ? ["type", "entryTypes"] : ["entryTypes", "type"];
    const reason = IN_BROWSER
      ? `This observer has performed observe({${before}:...}, therefore it cannot perform observe({${now}:...})`
      : `PerformanceObserver can not change to ${this.#takesSingleTypes ? "multiple observations" : "single observation"}`;
    throw domError("InvalidModificationError", inMethod("PerformanceObserver", "observe") + reason);
  }

  disconnect() {
    observers.delete(this);
    due.delete(this);
    host.cancel(this.#card);
    [this.#types, this.#entries, this.#takesSingleTypes] = [new Set(), [], undefined];
  }

  takeRecords() {
    return this.#entries.splice(0);
  }

  /** @param {Entry} entry One task tells all the observers. Under Node.js it is an immediate. */
  #add(entry) {
    this.#entries.push(entry);
    due.add(this);
    if (isDeliveryQueued) return;
    isDeliveryQueued = true;
    const card = { api: "PerformanceObserver", detail: entry.entryType, callback: this.#callback };
    const notifyObservers = () => PerformanceObserver.#notifyAll();
    if (IN_BROWSER) host.schedule(card, "dom", 0, notifyObservers);
    else host.setImmediate(notifyObservers, [], undefined);
  }

  static #notifyAll() {
    const told = [...due];
    due.clear();
    isDeliveryQueued = false;
    for (const observer of told) {
      const entries = observer.takeRecords();
      const args = [new PerformanceObserverEntryList(entries), observer];
      if (!IN_BROWSER) Reflect.apply(observer.#callback, observer, args);
      else if (entries.length > 0) host.call(observer.#callback, observer, args);
    }
  }
}

class PerformanceObserverEntryList {
  #entries;

  /** @param {Entry[]} entries */
  constructor(entries) {
    this.#entries = entries.sort((left, right) => left.startTime - right.startTime);
  }

  getEntries() {
    return [...this.#entries];
  }

  /** @param {string} type */
  getEntriesByType(type) {
    return this.#entries.filter(timeline.matching(undefined, type));
  }

  /** @type {(name: string, type?: string) => Entry[]} */
  getEntriesByName(name, type) {
    return this.#entries.filter(timeline.matching(name, type));
  }
}

/** @param {unknown} entryTypes Undefined if neither option was given, rather than both. */
function wrongOptions(entryTypes) {
  if (IN_BROWSER) {
    const reason = entryTypes ? "must not include both entryTypes and type" : "must include either entryTypes or type";
    return new TypeError(`${inMethod("PerformanceObserver", "observe")}An observe() call ${reason} arguments.`);
  }
  const { codedError, invalidValue } = require("node/errors");
  const name = "options.entryTypes";
  if (entryTypes) return invalidValue(name, `${name} can not set with options.type together`, entryTypes);
  return codedError(TypeError, "ERR_MISSING_ARGS", `The "${name}" and "options.type" arguments must be specified`);
}

class PerformanceLongTaskTiming extends timeline.PerformanceEntry {
  /**
   * @param {number} startMs
   * @param {number} durationMs
   */
  constructor(startMs, durationMs) {
    super("self", "longtask", startMs, Math.floor(durationMs));
    const culprit = new timeline.PerformanceEntry("unknown", "taskattribution", 0, 0);
    this.attribution = [Object.assign(culprit, IN_THIS_WINDOW)];
  }
}

defineInterface(PerformanceObserver);
defineInterface(PerformanceObserverEntryList);
timeline.listeners.push(announce);
if (IN_BROWSER) {
  host.on("longtask", (startMs, durationMs) => {
    /** @type {any} */
    const entry = new PerformanceLongTaskTiming(startMs, durationMs);
    longTasks.push(entry);
    announce(entry);
  });
}

module.exports = { PerformanceLongTaskTiming, PerformanceObserver, PerformanceObserverEntryList, announce };
