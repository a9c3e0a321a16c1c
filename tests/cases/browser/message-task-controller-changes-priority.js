// Waiting tasks follow their signal's new priority and keep their age; a fixed priority stays.
const controller = new TaskController({ priority: "background" });
const { signal } = controller;
signal.onprioritychange = (event) => console.log(event.previousPriority, "to", signal.priority);
scheduler.postTask(() => console.log("ordinary"));
scheduler.postTask(() => console.log("promoted"), { signal });
scheduler.postTask(() => console.log("urgent"), { priority: "user-blocking" });
scheduler.postTask(() => console.log("fixed"), { signal, priority: "background" });
controller.setPriority("user-blocking");
console.log("script end");
