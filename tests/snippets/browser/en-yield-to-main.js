// expect: runs
function yieldToMain() {
  if (globalThis.scheduler?.yield) return scheduler.yield();
  return new Promise((resolve) => setTimeout(resolve, 0));
}

async function runJobs(jobs) {
  performance.mark("jobs-start");
  for (const job of jobs) {
    const end = performance.now() + 20;
    while (performance.now() < end);
    console.log("finished", job);
    await yieldToMain();
  }
  console.log(Math.round(performance.measure("jobs", "jobs-start").duration), "ms");
}

runJobs(["validate", "save", "analytics"]);
