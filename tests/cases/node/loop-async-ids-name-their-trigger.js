const { AsyncResource, executionAsyncId, executionAsyncResource, triggerAsyncId } = require("node:async_hooks");
const fs = require("node:fs");

console.log("script", executionAsyncId(), triggerAsyncId());
Promise.resolve().then(() => console.log("promise", executionAsyncId(), triggerAsyncId()));
process.nextTick(() => console.log("tick", executionAsyncId() > 1, triggerAsyncId()));
const timer = setTimeout(async () => {
  const timerId = executionAsyncId();
  console.log("timer", triggerAsyncId(), executionAsyncResource() === timer);
  const job = new AsyncResource("job");
  fs.stat(__filename, () => {
    console.log("stat", executionAsyncId() > timerId, triggerAsyncId() === timerId);
    job.runInAsyncScope(() => console.log("job", executionAsyncId() === job.asyncId(), triggerAsyncId() === timerId));
  });
  await null;
  console.log("after await", executionAsyncId());
}, 5);
