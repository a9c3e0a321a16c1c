// https://w3c.github.io/navigation-timing/. The document has arrived when the clock starts, so its network times are 0.
const { milestones } = require("dom/page");
const { refuse } = require("web/idl");
const { PerformanceEntry } = require("web/user-timing");

const BEFORE_PARSING = `workerStart redirectStart redirectEnd fetchStart domainLookupStart domainLookupEnd connectStart
  secureConnectionStart connectEnd requestStart responseStart responseEnd unloadEventStart unloadEventEnd activationStart`;
const OLDER_STARTS = `navigationStart fetchStart domainLookupStart domainLookupEnd connectStart connectEnd requestStart
  responseStart responseEnd domLoading`;
const OLDER_SKIPPED = "unloadEventStart unloadEventEnd redirectStart redirectEnd secureConnectionStart";

class PerformanceNavigationTiming extends PerformanceEntry {
  constructor() {
    super(require("browser/location").location.href, "navigation", 0, 0);
  }
}

const entry = new PerformanceNavigationTiming();
Object.assign(entry, {
  initiatorType: "navigation",
  nextHopProtocol: "h2",
  responseStatus: 200,
  type: "navigate",
  redirectCount: 0,
});
for (const name of BEFORE_PARSING.split(/\s+/)) Object.assign(entry, { [name]: 0 });
// An entry that was taken early gains the later times.
for (const name of ["duration", ...Object.keys(milestones)]) {
  Object.defineProperty(entry, name, { get: () => milestones[name === "duration" ? "loadEventEnd" : name], enumerable: true });
}
refuse(entry, "PerformanceNavigationTiming", ["transferSize", "encodedBodySize", "decodedBodySize", "serverTiming"]);

/** The older form of the entry: whole milliseconds since 1970, and 0 for what has not happened. */
const timing = {};
const origin_ms = Math.floor(performance.timeOrigin);
for (const name of OLDER_STARTS.split(/\s+/)) Object.assign(timing, { [name]: origin_ms });
for (const name of OLDER_SKIPPED.split(/\s+/)) Object.assign(timing, { [name]: 0 });
for (const name of Object.keys(milestones)) {
  Object.defineProperty(timing, name, { get: () => milestones[name] && origin_ms + Math.floor(milestones[name]), enumerable: true });
}
Object.defineProperty(timing, "toJSON", { value: () => ({ ...timing }) });

module.exports = {
  entry,
  "performance.navigation": { type: 0, redirectCount: 0, TYPE_NAVIGATE: 0, TYPE_RELOAD: 1, TYPE_BACK_FORWARD: 2 },
  "performance.timing": timing,
};
