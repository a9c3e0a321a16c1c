// https://nodejs.org/api/perf_hooks.html
const { refuseCalls } = require("node/members");

exports.performance = globalThis.performance;
refuseCalls(
  exports,
  "perf_hooks",
  `Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver createHistogram
  eventLoopUtilization monitorEventLoopDelay timerify`,
);
