// An unreferenced timer or immediate runs while something else keeps the loop turning, and never by itself.
setImmediate(() => console.log("unref immediate")).unref();
setTimeout(() => console.log("unref 20"), 20).unref();
setTimeout(() => {
  console.log("ref 60");
  setImmediate(() => console.log("late unref immediate")).unref();
  setTimeout(() => console.log("late unref timer"), 5).unref();
  const end = Date.now() + 30;
  while (Date.now() < end);
}, 60);
