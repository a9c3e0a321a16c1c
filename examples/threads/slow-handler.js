const http = require("node:http");

const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));

const server = http.createServer(function handle(request, response) {
  response.end(request.url === "/report" ? `${fib(40)}` : "ok");
  console.log("answered", request.url);
});
server.listen(3000);
