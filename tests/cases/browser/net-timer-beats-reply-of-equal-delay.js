// A reply needs a little longer than the server's own delay, so a timer of that delay comes first.
fetch("/data?delay=60").then(() => console.log("response"));
setTimeout(() => console.log("timer"), 60);
