// HTTP is text on a socket: either side can be written by hand.
const http = require("node:http");
const net = require("node:net");
const web = http.createServer((request, response) => {
  response.sendDate = false;
  response.write("one");
  response.end("two");
});
const raw = net.createServer((socket) => {
  socket.once("data", (chunk) => {
    console.log(`${chunk}`.split("\r\n")[0]);
    socket.end("HTTP/1.1 200 Fine\r\n\r\nby hand");
  });
});
async function say(text) {
  const socket = net.connect(web.address().port).setEncoding("utf8");
  let reply = "";
  socket.write(text);
  for await (const chunk of socket) reply += chunk;
  console.log(JSON.stringify(reply));
}
raw.listen(0);
web.listen(0, async () => {
  await say("GET / HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n");
  await say("hello");
  const response = await fetch(`http://localhost:${raw.address().port}/page`);
  console.log(response.statusText, await response.text());
  web.close();
  raw.close();
});
