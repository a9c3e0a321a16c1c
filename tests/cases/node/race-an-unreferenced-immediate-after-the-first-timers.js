setImmediate(() => console.log("immediate")).unref();
setTimeout(() => console.log("timer"), 0);
