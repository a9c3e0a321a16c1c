// A port holds Node.js open only while it has a listener and is referenced.
const { port1, port2 } = new MessageChannel();
port2.once("message", (text) => console.log("once", text, port2.hasRef()));
port1.on("message", () => {});
console.log(port1.hasRef(), port2.hasRef());
port1.unref();
port1.postMessage("hi");
process.on("exit", () => console.log("exit"));
