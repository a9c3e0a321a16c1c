// Entries are told to observers together, in an immediate that the first of them queues.
const { PerformanceObserver, performance } = require("node:perf_hooks");
performance.mark("early");
const names = (list) => list.getEntries().map((entry) => `${entry.entryType} ${entry.name}`).sort();
new PerformanceObserver((list, observer) => {
  console.log("all:", names(list));
  observer.disconnect();
}).observe({ entryTypes: ["mark", "measure", "function"] });
setImmediate(() => console.log("immediate before"));
performance.mark("start");
performance.measure("span", "start");
performance.timerify(function work() {})();
new PerformanceObserver((list) => console.log("buffered:", names(list))).observe({ type: "mark", buffered: true });
setImmediate(() => console.log("immediate after", performance.mark("late").name));
process.nextTick(() => console.log("tick"));
console.log(performance.measure("fixed", { start: 1, end: 3 }), performance.mark("at", { startTime: 2, detail: 1 }));
