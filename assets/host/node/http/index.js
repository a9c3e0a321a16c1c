// https://nodejs.org/api/http.html, on the simulated network only.
const { defineClient } = require("node/http/client");
const { defineLazy, refuseCalls } = require("node/members");

/** @type {(options?: object, onRequest?: Function) => object} */
function createServer(options, onRequest) {
  return new (require("node/http/server").Server)(options, onRequest);
}

module.exports = { createServer };
defineClient(module.exports, "http", () => require("node/http/agent").Agent);
defineLazy(module.exports, {
  METHODS: () => require("web/http-names").METHODS,
  STATUS_CODES: () => require("web/http-names").STATUS_CODES,
  ClientRequest: () => require("node/http/client-request").ClientRequest,
  IncomingMessage: () => require("node/http/incoming").IncomingMessage,
  OutgoingMessage: () => require("node/http/outgoing").OutgoingMessage,
  Server: () => require("node/http/server").Server,
  ServerResponse: () => require("node/http/server-response").ServerResponse,
  maxHeaderSize: () => require("node/http/parser").MOST_HEAD_BYTES,
  validateHeaderName: () => require("node/http/fields").validateHeaderName,
  validateHeaderValue: () => require("node/http/fields").validateHeaderValue,
});
refuseCalls(module.exports, "http", "CloseEvent MessageEvent WebSocket setGlobalProxyFromEnv setMaxIdleHTTPParsers");
