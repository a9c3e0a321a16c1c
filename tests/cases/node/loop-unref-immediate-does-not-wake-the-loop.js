// An unreferenced immediate does not keep the poll phase from sleeping.
const start = Date.now();
setImmediate(() => console.log("waited:", Date.now() - start > 50)).unref();
setTimeout(() => console.log("timer"), 100);
