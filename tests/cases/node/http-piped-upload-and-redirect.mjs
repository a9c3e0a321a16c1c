// A large body flows through pipes in both directions, and fetch follows a redirect by itself.
import { createServer } from "node:http";
import { once } from "node:events";
import { pipeline } from "node:stream/promises";
const server = createServer(async (request, response) => {
  console.log(request.method, request.url);
  if (request.url === "/old") return response.writeHead(307, { Location: "/echo" }).end();
  await pipeline(request, response);
});
await once(server.listen(0), "listening");
const response = await fetch(`http://localhost:${server.address().port}/old`, { method: "PUT", body: "x".repeat(300_000) });
console.log(response.status, response.redirected, new URL(response.url).pathname, (await response.text()).length);
server.close();
