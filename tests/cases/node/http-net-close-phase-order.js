// Sockets that are destroyed together close in reverse order, and writes that leave together arrive as one.
const net = require("node:net");
const accepted = [];
const server = net.createServer((socket) => {
  socket.once("data", (chunk) => {
    console.log("got", `${chunk}`);
    const number = accepted.push(socket);
    socket.on("close", () => console.log("socket", number, "closed"));
    if (number < 2) return;
    server.close(() => console.log("server closed"));
    for (const one of accepted) one.destroy();
    setImmediate(() => console.log("immediate"));
  });
});
server.listen(0, "127.0.0.1", () => {
  for (let i = 0; i < 2; i++) {
    const client = net.connect(server.address().port, "127.0.0.1", () => {
      client.write("a");
      client.write("b");
    });
  }
});
