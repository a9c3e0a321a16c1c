// An agent with one socket makes requests wait in line, and they all share a connection.
const http = require("node:http");
const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
const server = http.createServer((request, response) => {
  console.log("handling", request.url);
  setTimeout(() => response.end(request.url), 10);
});
server.on("connection", () => console.log("connection"));
const get = (path) =>
  new Promise((resolve) => {
    const request = http.get({ port: server.address().port, path, agent }, (response) => {
      response.on("data", (chunk) => console.log("got", `${chunk}`)).on("end", () => resolve(request.reusedSocket));
    });
  });
server.listen(0, async () => {
  await Promise.all(["/a", "/b", "/c"].map(get));
  console.log("reused:", await get("/d"));
  server.close(() => console.log("closed"));
});
