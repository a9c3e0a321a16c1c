// stdout.write adds no line break, and its callback is a tick.
Promise.resolve().then(() => console.log("promise"));
process.stdout.write("one, ", () => console.log("written"));
process.nextTick(() => console.log("tick"));
process.stdout.write(Buffer.from("둘\n"));
const start = process.hrtime.bigint();
setTimeout(() => console.log(process.hrtime.bigint() - start > 10_000_000n, process.hrtime().length), 30);
