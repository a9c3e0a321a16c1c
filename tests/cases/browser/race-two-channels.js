const [a, b] = [new MessageChannel(), new MessageChannel()];
a.port1.onmessage = b.port1.onmessage = ({ data }) => console.log(data);
setTimeout(() => {
  for (const number of [1, 2, 3]) {
    a.port2.postMessage(`a${number}`);
    b.port2.postMessage(`b${number}`);
  }
}, 50);
