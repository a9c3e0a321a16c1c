// A port sent along with a message carries the reply.
window.onmessage = ({ data, ports }) => {
  console.log("asked to double", data, "with ports:", ports.length);
  ports[0].postMessage(data * 2);
};
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => console.log("answer", data);
postMessage(1, "https://elsewhere.example");
postMessage(21, "*", [port2]);
console.log("script end");
