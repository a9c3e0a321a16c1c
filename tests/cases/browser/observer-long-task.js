// A task of 50 ms or more, with its microtasks, is reported afterwards.
// quiet: 800
function block(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end);
}
new PerformanceObserver((list) => {
  for (const { name, entryType, duration, attribution } of list.getEntries()) {
    if (duration >= 190) console.log(name, entryType, Number.isInteger(duration), attribution[0].containerType);
  }
}).observe({ type: "longtask" });
setTimeout(() => {
  block(100);
  Promise.resolve().then(() => block(100));
  setTimeout(() => console.log("next timer"), 0);
  console.log("blocked");
}, 100);
