// An observer is told of marks and measures in a task of its own.
const observer = new PerformanceObserver((list, self) => {
  console.log("observer", list.getEntries().map((entry) => entry.name).sort().join(), self === observer);
  Promise.resolve().then(() => console.log("its microtask"));
});
observer.observe({ entryTypes: ["mark", "measure"] });
performance.mark("taken");
console.log(observer.takeRecords().length);
performance.mark("start");
performance.measure("span", "start");
setTimeout(() => console.log("timer"), 0);
Promise.resolve().then(() => console.log("microtask"));
for (const options of [{}, { type: "mark" }, { type: "mark", entryTypes: ["mark"] }]) {
  try {
    observer.observe(options);
  } catch (error) {
    console.log(error.name, error.message);
  }
}
