require("fs").readFile(__filename, () => {
  const { port1, port2 } = new MessageChannel();
  port1.on("message", () => {
    console.log("message");
    port1.close();
  });
  port2.postMessage(1);
  setImmediate(() => console.log("immediate"));
});
