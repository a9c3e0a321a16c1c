// An idle socket is told but stays open, and what is unreferenced does not keep the process alive.
const net = require("node:net");
const server = net.createServer((socket) => {
  socket.setTimeout(40, () => {
    console.log("idle:", socket.readyState);
    socket.unref();
    server.unref();
  });
});
server.listen(0, "127.0.0.1", () => {
  const client = net.connect(server.address().port, "127.0.0.1", () => console.log("connected:", client.readyState));
  console.log(client.readyState, client.pending);
  client.unref();
});
console.log("address before the tick:", server.address());
process.on("exit", () => console.log("exit, listening:", server.listening));
