// After a pass of timers the next is up to a millisecond away, so immediates can come before an overdue timer.
console.log("start");
setTimeout(() => {
  setImmediate(() => { console.log("immediate 1"); setImmediate(() => console.log("immediate 2")); });
  const end = Date.now() + 60;
  while (Date.now() < end);
}, 20);
setTimeout(() => console.log("overdue"), 50);
