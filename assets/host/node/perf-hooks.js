// https://nodejs.org/api/perf_hooks.html
const host = require("host");
const { checkType } = require("node/errors");
const { defineLazy, refuseCalls, refuseUses } = require("node/members");

/** @type {(original: Function) => Function} Each call is told to the observers of "function". */
function timerify(original, options) {
  checkType(original, "fn", "function");
  function timerified(...args) {
    const startMs = host.now();
    const record = () => {
      const { PerformanceEntry } = require("web/user-timing");
      const entry = new PerformanceEntry(original.name, "function", startMs, host.now() - startMs, args);
      options?.histogram?.record(Math.max(1, Math.ceil(entry.duration * 1e6)));
      require("web/performance-observer").announce(Object.assign(entry, args));
    };
    const result = new.target ? Reflect.construct(original, args) : Reflect.apply(original, this, args);
    if (!new.target && typeof result?.finally === "function") return result.finally(record);
    record();
    return result;
  }
  return Object.defineProperties(timerified, {
    name: { value: `timerified ${original.name}` },
    length: { value: original.length },
  });
}

exports.performance = globalThis.performance;
exports.timerify = timerify;
exports.createHistogram = () => new (require("node/histograms").RecordableHistogram)();
exports.monitorEventLoopDelay = (options) => new (require("node/histograms").ELDHistogram)(options);
defineLazy(exports, {
  PerformanceEntry: () => require("web/user-timing").PerformanceEntry,
  PerformanceMark: () => require("web/user-timing").PerformanceMark,
  PerformanceMeasure: () => require("web/user-timing").PerformanceMeasure,
  PerformanceObserver: () => require("web/performance-observer").PerformanceObserver,
  PerformanceObserverEntryList: () => require("web/performance-observer").PerformanceObserverEntryList,
});
refuseCalls(exports, "perf_hooks", "Performance PerformanceResourceTiming eventLoopUtilization");
refuseUses(exports, "perf_hooks", "constants");
Object.defineProperties(exports, {
  "performance.timerify": { value: timerify },
  "performance.eventLoopUtilization": { value: exports.eventLoopUtilization },
});
