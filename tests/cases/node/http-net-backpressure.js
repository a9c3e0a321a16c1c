// A socket takes writes until its reader falls behind, and says 'drain' once that has caught up.
const net = require("node:net");
const chunk = Buffer.alloc(1 << 20);
const server = net.createServer((socket) => {
  let sent = 1;
  while (socket.write(chunk)) sent++;
  console.log("full, after more than one write:", sent > 1);
  socket.once("drain", () => {
    console.log("drain");
    socket.end();
  });
});
server.listen(0, () => {
  const client = net.connect(server.address().port);
  setTimeout(() => {
    console.log("client starts reading");
    client.resume().on("end", () => server.close(() => console.log("whole writes:", client.bytesRead % chunk.length === 0)));
  }, 100);
});
