// After scheduler.yield a task resumes first among those of its own priority, whichever that is.
const post = (name, priority) => scheduler.postTask(() => console.log(name), { priority });
async function job(priority) {
  post("background", "background");
  post("visible", "user-visible");
  post("blocking", "user-blocking");
  await scheduler.yield();
  console.log(priority, "job resumed");
  await scheduler.yield();
  console.log(priority, "job resumed again");
}
scheduler.postTask(() => job("user-blocking"), { priority: "user-blocking" });
setTimeout(() => scheduler.postTask(() => job("background"), { priority: "background" }), 150);
