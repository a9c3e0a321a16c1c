let total = 0;
let connections = 0;
onconnect = ({ ports: [port] }) => {
  connections++;
  port.onmessage = ({ data }) => {
    port.postMessage(`total ${(total += data)} from ${connections}, postMessage is ${typeof postMessage}`);
    if (connections === 2) close();
  };
};
