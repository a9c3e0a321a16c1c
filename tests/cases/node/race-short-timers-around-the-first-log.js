// The first write to the console takes milliseconds, which can let a longer timer that was set before it win.
setTimeout(() => console.log("5 ms, set before"), 5);
console.log("first log");
setTimeout(() => console.log("1 ms, set after"), 1);
