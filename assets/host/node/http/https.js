// https://nodejs.org/api/https.html: clients only, since nothing here is encrypted.
const http = require("node/http/agent");
const { defineClient } = require("node/http/client");
const { refuseCalls } = require("node/members");

class Agent extends http.Agent {
  defaultPort = 443;
  protocol = "https:";
}

module.exports = {};
defineClient(module.exports, "https", () => Agent);
refuseCalls(module.exports, "https", "Server createServer");
