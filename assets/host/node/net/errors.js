// How sockets fail, in Linux's numbers.
const { codedError, describe, invalidType } = require("node/errors");

/** @type {Record<string, number>} */
const ERRNO = { EPIPE: -32, EADDRINUSE: -98, EADDRNOTAVAIL: -99, ECONNRESET: -104, ECONNREFUSED: -111 };
const LISTEN_FAILURES = { EADDRINUSE: "address already in use", EADDRNOTAVAIL: "address not available" };

/** @type {(message: string, place: string, fields: object) => Error} An error with no frames would print in brackets. */
function raisedIn(message, place, fields) {
  const error = Object.assign(new Error(message), fields);
  error.stack += `\n    at ${place}`;
  return error;
}

/** @type {(syscall: string, code: string) => Error} */
function systemError(syscall, code) {
  return raisedIn(`${syscall} ${code}`, "node:internal/stream_base_commons", { errno: ERRNO[code], code, syscall });
}

/** @type {(address: string, port: number) => Error} */
function refusal(address, port) {
  const code = "ECONNREFUSED";
  const fields = { errno: ERRNO[code], code, syscall: "connect", address, port };
  return raisedIn(`connect ${code} ${address}:${port}`, "TCPConnectWrap.afterConnect [as oncomplete] (node:net)", fields);
}

/** @type {(code: keyof typeof LISTEN_FAILURES, address: string, port: number) => Error} */
function listenError(code, address, port) {
  const fields = { code, errno: ERRNO[code], syscall: "listen", address, port };
  return raisedIn(`listen ${code}: ${LISTEN_FAILURES[code]} ${address}:${port}`, "Server.listen (node:net)", fields);
}

/** @type {(message: "aborted" | "socket hang up") => Error} */
function cutOff(message) {
  return raisedIn(message, "node:_http_client", { code: "ECONNRESET" });
}

/** @type {(port: unknown, name: string) => number} */
function checkedPort(port, name) {
  if (typeof port !== "number" && typeof port !== "string") {
    throw invalidType("options.port", "one of type number or string", port);
  }
  const number = `${port}`.trim() === "" ? NaN : Number(port);
  if (Number.isInteger(number) && number >= 0 && number < 65536) return number;
  throw codedError(RangeError, "ERR_SOCKET_BAD_PORT", `${name} should be >= 0 and < 65536. Received ${describe(port)}.`);
}

module.exports = { checkedPort, cutOff, listenError, refusal, systemError };
