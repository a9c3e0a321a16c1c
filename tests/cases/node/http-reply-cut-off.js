// A reply that breaks off after its headers fails its body, not its request.
const http = require("node:http");
const server = http.createServer((request, response) => {
  response.write("half");
  setTimeout(() => response.destroy(), 20);
});
server.listen(0, "127.0.0.1", () => {
  const url = `http://127.0.0.1:${server.address().port}`;
  const request = http.get(url, (response) => {
    for (const type of ["data", "aborted", "end", "error", "close"]) {
      response.on(type, (value) => console.log("response", type, `${value}`));
    }
    response.on("close", async () => {
      const second = await fetch(url);
      await second.text().catch((error) => console.log(second.status, error.message, error.cause.code));
      server.close();
    });
  });
  request.on("close", () => console.log("request close"));
});
