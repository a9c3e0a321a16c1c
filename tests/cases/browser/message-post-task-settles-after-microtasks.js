// A posted task's own microtasks run before its promise settles, and an abort rejects before the listeners run.
scheduler
  .postTask(() => {
    Promise.resolve().then(() => console.log("first")).then(() => console.log("second"));
  })
  .then(() => console.log("settled"));
const controller = new AbortController();
controller.signal.onabort = () => queueMicrotask(() => console.log("listener's microtask"));
scheduler.postTask(() => {}, { signal: controller.signal }).catch(() => console.log("rejected"));
controller.abort();
