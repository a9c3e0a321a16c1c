// A host that cannot exist fails at its lookup, which takes one turn of the loop.
fetch("http://no-such-host.invalid/").catch((error) => console.log(error.name, error.message));
setTimeout(() => console.log("timeout"), 150);
setImmediate(() => console.log("immediate"));
const end = Date.now() + 300;
while (Date.now() < end);
