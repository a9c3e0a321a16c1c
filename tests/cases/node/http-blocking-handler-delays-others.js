// While one handler computes, a request that has already arrived waits.
const http = require("node:http");
const server = http.createServer((request, response) => {
  console.log("handling", request.url);
  if (request.url === "/slow") {
    const asked = Date.now();
    get("/health").then(() => {
      console.log("health had to wait:", Date.now() - asked >= 150);
      server.close();
    });
    while (Date.now() - asked < 150);
  }
  response.end();
});
const get = (path) => fetch(`http://127.0.0.1:${server.address().port}${path}`);
server.listen(0, () => get("/slow"));
