// A client's asynchronous context follows it to the reply, and never reaches the server's handler.
const { AsyncLocalStorage } = require("node:async_hooks");
const http = require("node:http");
const storage = new AsyncLocalStorage();
const server = http.createServer((request, response) => {
  console.log("handler:", storage.getStore());
  storage.run("server", () => setTimeout(() => response.end(storage.getStore()), 5));
});
server.listen(0, () => {
  storage.run("client", () => {
    http.get({ port: server.address().port }, (response) => {
      response.on("data", (chunk) => console.log("reply:", storage.getStore(), `${chunk}`));
      server.close();
    });
  });
});
