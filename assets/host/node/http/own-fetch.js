// `fetch`, when the server is the program's own.
const host = require("host");
const { valueIn } = require("node/http/fields");
const { callOwnServer } = require("node/http/own-server");
const { mayHaveBody } = require("node/http/parser");
const { bytesOfBody } = require("web/body");
const { responseFor } = require("web/response");

const USUAL_FIELDS = Object.entries({
  accept: "*/*",
  "accept-language": "*",
  "sec-fetch-mode": "cors",
  "user-agent": "node",
  "accept-encoding": "gzip, deflate",
});

/** @type {(request: any, resolve: (response: object) => void, fail: (reason: unknown) => void) => void} */
function fetchFromOwnServer(request, resolve, fail) {
  const { method, signal, options } = request;
  const given = [...(request.headers ?? [])];
  const fields = [...given, ...USUAL_FIELDS.filter(([name]) => valueIn(given, name) === undefined)];
  const call = { api: "fetch", method, url: host.parseUrl(request.url, undefined), fields, body: bytesOfBody(request.body) };

  /** @type {import("./own-server").Receiver} */
  const receiver = {
    onReply(reply) {
      stopWatching?.();
      if (mayHaveBody(reply.status, method)) reply.feed = { start, cancel };
      const response = responseFor(reply, request, host.time());
      resolve(response);
    },
    onChunk() {},
    onEnd() {},
    onError(error) {
      stopWatching?.();
      fail(new TypeError("fetch failed", { cause: error ?? hangUpError() }));
    },
  };
  /** @type {import("../../web/inflow").Feed["start"]} */
  function start(onChunk, onEnd, onError) {
    receiver.onChunk = (bytes) => onChunk(bytes.slice());
    receiver.onEnd = onEnd;
    receiver.onError = (error) => onError(new TypeError("terminated", { cause: error ?? hangUpError() }));
  }
  /** @param {unknown} reason */
  function withdraw(reason) {
    cancel();
    fail(reason);
  }
  const cancel = callOwnServer(call, options.redirect ?? "follow", receiver);
  const stopWatching = signal && require("web/abort").whenAborted(signal, withdraw);
}

function hangUpError() {
  return Object.assign(new Error("other side closed"), { name: "SocketError", code: "UND_ERR_SOCKET" });
}

module.exports = { fetchFromOwnServer };
