// expect: lacks worker.js
const worker = new Worker("worker.js");
worker.onmessage = (e) => console.log("Result:", e.data);
worker.postMessage(40);
console.log("The main thread stays free");
