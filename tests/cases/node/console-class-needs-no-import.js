console.profile("work");
new console.Console(process.stdout).log("through a console of its own");
console.timeStamp("done");
console.profileEnd("work");
console.log(require("console").Console === console.Console);
