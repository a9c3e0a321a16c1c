// https://fetch.spec.whatwg.org/#fetch-method
const host = require("host");
const { IN_BROWSER, inMethod, promiseOf, requireArguments, suitsWindow } = require("web/idl");
const network = require("web/network");
const { prepareRequest } = require("web/request");
const { responseFor } = require("web/response");

/**
 * @param {Request | string} input
 * @param {object} [init]
 * @returns {Promise<Response>}
 */
function fetch(input, init = undefined) {
  const argumentCount = arguments.length;
  return promiseOf((resolve, reject) => {
    // Node's fetch awaits an inner one, so its rejection comes one microtask late.
    const fail = IN_BROWSER ? reject : (reason) => host.microtask({ api: "fetch", detail: "" }, () => reject(reason));
    try {
      const prefix = inMethod("Window", "fetch");
      if (!suitsWindow(this)) throw new TypeError(`${prefix}Illegal invocation`);
      requireArguments(prefix, 1, argumentCount);
      send(prepareRequest(input, init, prefix), resolve, fail);
    } catch (error) {
      fail(error);
    }
  });
}

/** @param {import("./request").RequestState} request */
function send(request, resolve, fail) {
  const { method, url, body, signal } = request;
  signal?.throwIfAborted();
  if (network.isOwnServer(url)) return require("node/http/own-fetch").fetchFromOwnServer(request, resolve, fail);
  const reply = network.request(method, url, body.text);
  const task = network.whenArrived({ api: "fetch", detail: network.describe(method, reply) }, reply, () => {
    stopWatching?.();
    if (reply.fails) fail(connectionError(url));
    else resolve(responseFor(reply, request, host.time()));
  });
  const withdraw = (reason) => {
    host.cancel(task);
    fail(reason);
  };
  const stopWatching = signal && require("web/abort").whenAborted(signal, withdraw);
}

function connectionError(url) {
  if (IN_BROWSER) return new TypeError("Failed to fetch");
  return new TypeError("fetch failed", { cause: network.lookupError(url) });
}

exports.fetch = fetch;
