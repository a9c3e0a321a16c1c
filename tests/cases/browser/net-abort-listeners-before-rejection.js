// A request follows its signal, so the signal's listeners run before fetch rejects, with the given reason.
const controller = new AbortController();
fetch("/film?delay=200", { signal: controller.signal }).catch((reason) => console.log("rejected:", reason));
controller.signal.addEventListener("abort", () => queueMicrotask(() => console.log("listener's microtask")));
controller.abort("bored");
fetch("/film", { signal: controller.signal }).catch((reason) => console.log("never sent:", reason));
queueMicrotask(() => console.log("last microtask"));
console.log("aborted:", controller.signal.aborted);
