setTimeout(() => console.log("timeout"), 0);
setImmediate(() => console.log("immediate"));
require("fs").stat(".", () => console.log("stat"));
