// https://w3c.github.io/navigation-timing/. The document has arrived when the clock starts, so its network times are 0.
const { milestones } = require("dom/page");
const { refuse } = require("web/idl");
const { PerformanceEntry } = require("web/user-timing");

const BEFORE_PARSING = `workerStart redirectStart redirectEnd fetchStart domainLookupStart domainLookupEnd connectStart
  secureConnectionStart connectEnd requestStart responseStart responseEnd unloadEventStart unloadEventEnd activationStart`;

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

module.exports = { entry };
