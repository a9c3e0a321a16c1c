// Messages arrive in the poll phase, so before an immediate, with ticks between them.
const { port1, port2 } = new MessageChannel();
setImmediate(() => console.log("immediate"));
port2.on("message", (word) => {
  console.log("received", word);
  process.nextTick(() => console.log("tick after", word));
  if (word === "two") port2.close();
});
port1.postMessage("one");
port1.postMessage("two");
console.log("script end");
