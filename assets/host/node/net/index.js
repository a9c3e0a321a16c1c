// https://nodejs.org/api/net.html, on the simulated machine only.
const { defineLazy, refuseCalls } = require("node/members");
const { isIP, isIPv4, isIPv6 } = require("node/net/addresses");
const { splitArguments } = require("node/net/internals");
const { Server } = require("node/net/server");

const socketClass = () => require("node/net/socket").Socket;

/** @param {any[]} args */
function connect(...args) {
  const [options, callback] = splitArguments("net.connect", args);
  const socket = new (socketClass())(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(options, callback);
}

/** @type {(options?: object, onConnection?: Function) => object} */
function createServer(options, onConnection) {
  return new Server(options, onConnection);
}

module.exports = { connect, createConnection: connect, createServer, isIP, isIPv4, isIPv6, Server };
defineLazy(module.exports, { Socket: socketClass, Stream: socketClass });
refuseCalls(
  module.exports,
  "net",
  `BlockList SocketAddress getDefaultAutoSelectFamily setDefaultAutoSelectFamily getDefaultAutoSelectFamilyAttemptTimeout
  setDefaultAutoSelectFamilyAttemptTimeout`,
);
