process.on("uncaughtException", (error) => console.log("uncaught", error.message));
function failInTick(name) {
  process.nextTick(() => { throw new Error(name); });
  process.nextTick(() => console.log("tick after", name));
  Promise.resolve().then(() => console.log("microtask after", name));
}
failInTick("main");
setTimeout(() => {
  console.log("timer");
  setImmediate(failInTick, "immediate");
  setImmediate(() => {
    process.nextTick(() => console.log("last tick"));
    throw new Error("second immediate");
  });
  setImmediate(() => console.log("third immediate"));
});
for (const end = Date.now() + 5; Date.now() < end; );
