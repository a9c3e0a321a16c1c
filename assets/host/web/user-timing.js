// https://w3c.github.io/user-timing/. The timeline holds only the program's own marks and measures.
const host = require("host");
const { IN_BROWSER, INSPECT, domError, inMethod, isObject, show } = require("web/idl");

class PerformanceEntry {
  constructor(name, entryType, startTime, duration, detail = null) {
    Object.assign(this, { name: `${name}`, entryType, startTime, duration, detail });
  }

  toJSON() {
    return { ...this };
  }

  [INSPECT](depth) {
    return show(this.constructor.name, this.toJSON(), depth);
  }
}

class PerformanceMark extends PerformanceEntry {}
class PerformanceMeasure extends PerformanceEntry {}

/** @type {PerformanceEntry[]} In the order made. */
let entries = [];
/** Told of each new entry. @type {((entry: PerformanceEntry) => void)[]} */
const listeners = [];

/** @param {{ startTime?: number, detail?: unknown }} [options] */
function mark(name, options = undefined) {
  return record(new PerformanceMark(name, "mark", options?.startTime ?? host.now(), 0, options?.detail));
}

/**
 * @param {string} name
 * @param {string | { start?: string | number, end?: string | number, duration?: number, detail?: unknown }} [from]
 * @param {string} [endMark]
 */
function measure(name, from = undefined, endMark = undefined) {
  const { start, end, duration, detail } = isObject(from) ? from : { start: from, end: endMark };
  const hasDuration = duration !== undefined;
  const end_ms = timeOf(end) ?? (hasDuration ? (timeOf(start) ?? 0) + duration : host.now());
  const start_ms = timeOf(start) ?? (hasDuration ? end_ms - duration : 0);
  return record(new PerformanceMeasure(name, "measure", start_ms, end_ms - start_ms, detail));
}

/** @returns {number | undefined} */
function timeOf(markOrTime) {
  if (markOrTime === undefined || typeof markOrTime === "number") return markOrTime;
  const found = entries.findLast(matching(markOrTime, "mark"));
  if (found) return found.startTime;
  const reason = IN_BROWSER ? `The mark '${markOrTime}' does not exist.` : `The "${markOrTime}" performance mark has not been set`;
  throw domError("SyntaxError", inMethod("Performance", "measure") + reason);
}

function record(entry) {
  entries.push(entry);
  for (const listener of listeners) listener(entry);
  return entry;
}

/** An undefined `name` or `type` matches any. */
function matching(name, type) {
  return (entry) => entry.name === `${name ?? entry.name}` && entry.entryType === (type ?? entry.entryType);
}

function find(name, type) {
  const isPage = IN_BROWSER && host.threadId === 0;
  if (type === "navigation") return isPage ? [require("dom/navigation-timing").entry].filter(matching(name, type)) : [];
  if (type !== undefined && type !== "mark" && type !== "measure") host.unsupported(`performance entries of type "${type}"`);
  return entries.filter(matching(name, type)).sort((a, b) => a.startTime - b.startTime);
}

function clear(name, type) {
  const matches = matching(name, type);
  entries = entries.filter((entry) => !matches(entry));
}

module.exports = {
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  find,
  listeners,
  matching,
  "performance.mark": mark,
  "performance.measure": measure,
  "performance.getEntries": () => find(),
  "performance.getEntriesByName": find,
  "performance.getEntriesByType": (type) => find(undefined, type),
  "performance.clearMarks": (name) => clear(name, "mark"),
  "performance.clearMeasures": (name) => clear(name, "measure"),
};
