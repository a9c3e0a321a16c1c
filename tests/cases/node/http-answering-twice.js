// Once a reply has begun its headers are fixed, and once it has ended so is its body.
const http = require("node:http");
const server = http.createServer((request, response) => {
  response.on("error", (error) => console.log("event:", error.code));
  response.setHeader("X-Step", 1);
  console.log(response.headersSent, response.getHeaders());
  response.end("first");
  console.log(response.headersSent, response.writableEnded);
  try {
    response.setHeader("X-Step", 2);
  } catch (error) {
    console.log("thrown:", error.code, error.message);
  }
  response.end("second");
});
server.listen(0, async () => {
  const response = await fetch(`http://localhost:${server.address().port}`);
  console.log(response.headers.get("x-step"), response.headers.get("content-length"), await response.text());
  server.close();
});
