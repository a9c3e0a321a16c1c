// A callback must be a function, and a delay that is out of range becomes 1 with a warning.
process.on("warning", (warning) => console.log(warning.name));
for (const start of [setTimeout, setInterval, setImmediate, process.nextTick]) {
  try {
    start("console.log(1)");
  } catch (error) {
    console.log(error.code, error.message);
  }
}
setTimeout(() => console.log("text delay"), "40");
for (const delay of [-5, NaN, 2 ** 31, null, 1.9]) setTimeout(console.log, delay, "delay", delay);
