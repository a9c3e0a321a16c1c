// Two messages that cross are read in the order in which they were sent.
const net = require("node:net");
const server = net.createServer((socket) => {
  socket.on("end", () => console.log("server sees the end"));
  socket.write("hello");
  socket.pipe(socket);
});
server.listen(0, "127.0.0.1", () => {
  const client = net.connect(server.address().port, "127.0.0.1", () => client.write("world"));
  client.on("data", (chunk) => {
    console.log("client got", `${chunk}`);
    client.end();
  });
  client.on("end", () => server.close(() => console.log("server closed")));
});
