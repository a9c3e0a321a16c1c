// Each turn visits the ports in the order they were made, and drains each one.
const { port1, port2 } = new MessageChannel();
let turn = 0;
port1.onmessage = ({ data }) => { console.log("port1", data, "turn", turn); if (data < 4) port1.postMessage(data + 1); else port1.close(); };
port2.onmessage = ({ data }) => { console.log("port2", data, "turn", turn); port2.postMessage(data + 1); };
port1.postMessage(1);
port2.postMessage(0);
setImmediate(function count() { if (++turn < 5) setImmediate(count); });
