// A server accepts one new connection in each turn, so quick replies come between the requests.
const http = require("node:http");
const server = http.createServer((request, response) => {
  console.log("handling", request.url);
  response.end(request.url);
});
server.listen(0, "127.0.0.1", async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  const get = (path) => new Promise((resolve) => http.get(base + path, (response) => resolve(response.resume())));
  await Promise.all(["/a", "/b", "/c"].map((path) => get(path).then(() => console.log("got", path))));
  await Promise.all(["/d", "/e", "/f"].map((path) => fetch(base + path).then(() => console.log("got", path))));
  server.close();
});
