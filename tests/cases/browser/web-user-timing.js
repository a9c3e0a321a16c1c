// Marks and measures time a stretch of work.
performance.mark("start");
setTimeout(() => {
  performance.mark("end", { detail: "done" });
  const { name, entryType, duration } = performance.measure("wait", "start", "end");
  console.log(name, entryType, duration >= 49);
  console.log(performance.getEntriesByType("mark").map((mark) => `${mark.name} ${mark.detail}`).join());
  performance.clearMarks("start");
  try {
    performance.measure("again", "start");
  } catch (error) {
    console.log(error.name, error.message);
  }
  console.log(performance.getEntriesByName("wait").length);
}, 50);
