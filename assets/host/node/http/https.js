// https://nodejs.org/api/https.html: nothing here is encrypted, so a server answers only scripted requests.
const http = require("node/http/agent");
const { defineClient } = require("node/http/client");
const { defineLazy } = require("node/members");

class Agent extends http.Agent {
  defaultPort = 443;
  protocol = "https:";
}

module.exports = {};
defineClient(module.exports, "https", () => Agent);
defineLazy(module.exports, {
  Server: () => require("node/http/index").Server,
  createServer: () => require("node/http/index").createServer,
});
