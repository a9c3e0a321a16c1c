// Aborting a signal removes its listeners at once, and a listener's error does not stop the next one.
const controller = new AbortController();
const { signal } = controller;
window.addEventListener("error", (event) => console.log(event.message));
signal.addEventListener("abort", () => document.dispatchEvent(new KeyboardEvent("keydown", { key: "b" })));
document.addEventListener("keydown", () => {
  throw new TypeError("jammed");
}, { signal });
document.addEventListener("keydown", (event) => console.log(event.key, event.ctrlKey, event.composedPath().length));
document.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true }));
controller.abort();
