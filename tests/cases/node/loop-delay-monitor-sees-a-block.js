// The histogram holds the gaps between firings of a timer, which does not keep the process running.
const { createHistogram, monitorEventLoopDelay } = require("node:perf_hooks");
const delays = monitorEventLoopDelay({ resolution: 10 });
console.log(delays.count, delays.min, delays.max, delays.mean, delays.enable(), delays.enable());
setTimeout(() => {
  const end = Date.now() + 200;
  while (Date.now() < end);
  setTimeout(() => console.log(delays.max > 190e6, delays.percentile(50) < 100e6), 30);
}, 100);
const sizes = createHistogram();
for (const size of [1, 2, 3, 4, 10]) sizes.record(size);
console.log(sizes.min, sizes.max, sizes.mean, sizes.stddev, sizes.percentile(50), sizes.percentile(90), sizes.percentiles);
