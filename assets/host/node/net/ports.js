// The ports of the simulated machine, and who listens on them.
const host = require("host");
const bulletin = require("web/bulletin");

const LOOPBACK = "127.0.0.1";
const WILDCARDS = ["::", "0.0.0.0"];
const THIS_MACHINE = /(^|\.)localhost$|^(127(\.\d+){3}|0\.0\.0\.0|\[?::1?\]?)$/i;
const FIRST_FREE_PORT = 40001;
const FIRST_CLIENT_PORT = 50000;
const CLIENT_PORT_COUNT = 15000;
const MOST_CONNECTIONS = 1000;

/** @typedef {import("./wire").Endpoint} Endpoint */

/**
 * @typedef {object} Listener
 * @property {string} address
 * @property {number} port
 * @property {any} server
 * @property {import("./backlog").Backlog} backlog
 * @property {(endpoint: Endpoint) => void} accept
 */

/** In the order in which they began to listen. @type {Set<Listener>} */
const listeners = new Set();
let hasMadeServer = false;
let nextFreePort = FIRST_FREE_PORT;
let dialled = 0;
let openConnections = 0;

function noteServer() {
  hasMadeServer = true;
  bulletin.post("server", host.threadId, true);
}

/** @type {(hostname: string) => boolean} */
function isThisMachine(hostname) {
  return THIS_MACHINE.test(hostname);
}

/**
 * A program without a server is taken to be the client of one that runs beside it.
 * @type {(hostname: string) => boolean}
 */
function isServedByProgram(hostname) {
  if (!isThisMachine(hostname)) return false;
  if (!hasMadeServer && bulletin.read("server").size > 0) host.unsupported("a request to a server in another thread");
  return hasMadeServer;
}

/** @type {(hostname: string) => string} The address that a name of this machine is reached at. */
function addressOf(hostname) {
  if (hostname.includes(":")) return "::1";
  return hostname.startsWith("127.") ? hostname : LOOPBACK;
}

/** @type {(address: string, port: number) => Listener | undefined} */
function listenerAt(address, port) {
  const wildcards = address.includes(":") ? ["::"] : WILDCARDS;
  return [...listeners].find((one) => one.port === port && (one.address === address || wildcards.includes(one.address)));
}

/** @type {(address: string, port: number) => boolean} */
function isTaken(address, port) {
  return WILDCARDS.includes(address) ? [...listeners].some((one) => one.port === port) : Boolean(listenerAt(address, port));
}

function freePort() {
  while (isTaken("::", nextFreePort)) nextFreePort++;
  return nextFreePort++;
}

/** @type {(address: string, port: number) => import("./wire").Address} */
function socketAddress(address, port) {
  return { address, family: address.includes(":") ? "IPv6" : "IPv4", port };
}

/** @type {(address: string, port: number) => Endpoint} The client's end of a new connection. */
function dial(address, port) {
  if (++openConnections > MOST_CONNECTIONS) host.exceed("connections");
  const near = socketAddress(address.includes(":") ? "::1" : LOOPBACK, FIRST_CLIENT_PORT + (dialled++ % CLIENT_PORT_COUNT));
  const endpoint = require("node/net/wire").Endpoint.pair(near, socketAddress(address, port));
  endpoint.onClose = () => openConnections--;
  return endpoint;
}

module.exports = {
  addressOf,
  dial,
  freePort,
  isServedByProgram,
  isTaken,
  isThisMachine,
  listenerAt,
  listeners,
  noteServer,
  socketAddress,
};
