// A request's 'timeout' only tells; it is destroy() that ends the request.
const http = require("node:http");
const server = http.createServer((request, response) => {
  request.on("close", () => console.log("server: request closed, aborted:", request.aborted));
  response.on("close", () => server.close(() => console.log("server closed")));
});
server.listen(0, "127.0.0.1", () => {
  const request = http.get({ host: "127.0.0.1", port: server.address().port, timeout: 50 });
  request.on("timeout", () => {
    console.log("timeout, destroyed:", request.destroyed);
    setTimeout(() => request.destroy(), 20);
  });
  request.on("error", (error) => console.log(error.code, error.message));
  request.on("close", () => console.log("client: closed"));
});
