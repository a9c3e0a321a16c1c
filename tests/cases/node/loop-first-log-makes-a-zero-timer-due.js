// The first write to the console is slow, so a zero timer set before it is due when the loop starts.
setTimeout(() => console.log("timeout"), 0);
setImmediate(() => console.log("immediate"));
console.log("end");
