// The requests that the user has scripted. Each comes from outside the program, on a connection of its own.
const host = require("host");
const { encodeMessage } = require("node/http/fields");
const { Server } = require("node/http/server");
const { CARD_FOR } = require("node/net/internals");
const ports = require("node/net/ports");

/** Starting up takes a moment, which a request that is scripted for the very start should not be blamed for. */
const START_UP_MS = 5;
const USUAL_FIELDS = Object.entries({ "User-Agent": "Loopscope", Accept: "*/*", Connection: "close" });

let areExpected = false;

/** Called whenever an HTTP server begins to listen. */
function expectRequests() {
  if (areExpected) return;
  areExpected = true;
  const { server } = firstListener();
  const opened_ms = host.time();
  for (const { at_ms, kind, text } of host.program.arrivals) {
    if (kind !== "request") continue;
    const [, method, path, body] = /^(\S*) ?(\S*) ?(.*)$/s.exec(text) ?? [];
    const label = `${method} ${path}`;
    if (at_ms < opened_ms - START_UP_MS) host.notice("no-server", label);
    else host.arrive(server[CARD_FOR](label), at_ms, () => deliver(label, body, Math.max(at_ms, opened_ms)));
  }
}

function firstListener() {
  return [...ports.listeners].find(({ server }) => server instanceof Server);
}

/** @type {(label: string, body: string, arrivedAt_ms: number) => void} */
function deliver(label, body, arrivedAt_ms) {
  const listener = firstListener();
  if (!listener) return host.notice("no-server", label);
  const bytes = host.encode(body, "utf8");
  const fields = [["Host", `localhost:${listener.port}`], ...USUAL_FIELDS];
  if (body) fields.push(["Content-Type", typeOf(body)], ["Content-Length", `${bytes.length}`]);
  const endpoint = ports.dial(ports.addressOf(listener.address === "::" ? "localhost" : listener.address), listener.port);
  const hangUp = () => endpoint.close();
  endpoint.readWith({ onData() {}, onEnd: hangUp, onReset: hangUp });
  listener.accept(endpoint.peer);
  const requestLine = `${label.replace(/[^ -~]+/g, encodeURIComponent)} HTTP/1.1`;
  endpoint.sendInThisTask(encodeMessage(requestLine, fields, bytes), arrivedAt_ms);
}

/** @param {string} body */
function typeOf(body) {
  if (/^\s*[[{]/.test(body)) return "application/json";
  return /^[^\s=&]+=\S*$/.test(body) ? "application/x-www-form-urlencoded" : "text/plain";
}

module.exports = { expectRequests };
