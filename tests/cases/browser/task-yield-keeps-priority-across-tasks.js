async function work(name) {
  await new Promise((resolve) => setTimeout(resolve, name === "background" ? 10 : 60));
  scheduler.postTask(() => console.log("ordinary task beside", name));
  await scheduler.yield();
  console.log("continued", name);
}
scheduler.postTask(() => work("background"), { priority: "background" });
work("plain");
