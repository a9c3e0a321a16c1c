// A taken port and a closed one are both reported by events, never thrown.
const http = require("node:http");
const net = require("node:net");
const first = http.createServer().listen(0, () => {
  const { port } = first.address();
  net.createServer().listen(port).on("error", (error) => {
    console.log(error.code, error.syscall, error.message.replace(port, "PORT"));
    first.close(() => knock(port));
  });
  console.log("listen() returned");
});
function knock(port) {
  const request = http.get(`http://127.0.0.1:${port}`);
  request.on("error", (error) => console.log(error.message.replace(port, "PORT")));
  request.on("close", async () => {
    await fetch(`http://127.0.0.1:${port}`).catch((error) => console.log(error.message, error.cause.code));
    net.connect(port, "127.0.0.1").on("error", (error) => console.log(error.code)).on("close", console.log);
    first.close((error) => console.log(error.code));
  });
}
