const { port1, port2 } = new MessageChannel();
port1.on("message", () => console.log("message"));
port1.on("close", () => console.log("port1 closed"));
port2.on("close", () => console.log("port2 closed"));
port2.postMessage(1);
port2.close();
setImmediate(() => {
  console.log("immediate 1");
  setImmediate(() => console.log("immediate 2"));
});
