// Send GET /report. Then click the middle of its
// bar on the time axis, and send GET /health.
const http = require("node:http");

function fib(n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

http.createServer(function handle(req, res) {
  if (req.url === "/report") res.end(`${fib(40)}`);
  else res.end("ok");
}).listen(3000);
