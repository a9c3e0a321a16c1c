const dgram = require("node:dgram");

const server = dgram.createSocket("udp4");
const client = dgram.createSocket({ type: "udp4" });
server.on("message", (message, { address, family, port, size }) => {
  console.log("server got", `${message}`, address, family, size, port === client.address().port);
  server.send(["re: ", message], port, address);
});
server.bind(0, "127.0.0.1", () => {
  const { address, port } = server.address();
  console.log("listening on", address);
  dgram.createSocket("udp4").on("error", function (error) {
    console.log(error.code, error.syscall);
    this.close();
  }).bind(port, address);
  client.send(Buffer.from("..ping.."), 2, 4, port, "localhost", (error, size) => console.log("sent", error, size));
});
client.once("message", (reply) => {
  console.log("client got", `${reply}`);
  client.connect(server.address().port, () => client.send("again"));
  client.once("message", (last) => {
    console.log("client got", `${last}`);
    client.close(() => console.log("client closed"));
    server.close(() => console.log("server closed"));
    try {
      client.send("too late");
    } catch (error) {
      console.log(error.code);
    }
  });
});
Promise.resolve().then(() => console.log("microtask"));
console.log("script");
