// A request's body comes as events: after the handler's ticks, and its end after the handler's promises.
const http = require("node:http");
const server = http.createServer((request, response) => {
  let body = "";
  request.on("data", (chunk) => console.log("data", (body += chunk)));
  request.on("end", () => {
    console.log("end");
    response.writeHead(201, { "Content-Type": "application/json" }).end(body, () => console.log("sent"));
  });
  request.on("close", () => console.log("request closes"));
  response.on("close", () => console.log("response closes"));
  process.nextTick(() => console.log("tick"));
  Promise.resolve().then(() => console.log("promise"));
  console.log(request.method, request.url, request.headers["transfer-encoding"]);
});
server.listen(0, () => {
  const request = http.request({ port: server.address().port, method: "POST", path: "/users?a=1" }, async (response) => {
    console.log(response.statusCode, response.statusMessage, Object.keys(response.headers));
    for await (const chunk of response) console.log(JSON.parse(chunk));
    server.close(() => console.log("server closed"));
  });
  request.on("socket", () => console.log("socket")).on("finish", () => console.log("request sent"));
  request.write('{"name":"Mina"}');
  request.end();
});
