// An unreferenced timer fires only while something else keeps the process running.
process.on("exit", (code) => console.log("exit", code));
const early = setTimeout(() => console.log("early, unreferenced"), 10).unref();
setInterval(() => console.log("never"), 5000).unref();
const held = setTimeout(() => console.log("referenced again"), 60).unref().ref();
console.log(early.hasRef(), held.hasRef());
clearImmediate(setImmediate(() => console.log("never")));
