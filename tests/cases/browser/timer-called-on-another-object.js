const borrowed = { setTimeout, clearTimeout, requestAnimationFrame, queueMicrotask, now: performance.now };
for (const name in borrowed) {
  try { borrowed[name](() => {}); } catch (error) { console.log(name, error.message); }
}
window.setTimeout(() => console.log("on the window"));
setTimeout.call(null, () => console.log("on nothing"));
