// From a host and a port to an endpoint: the lookup, then the handshake.
const host = require("host");
const { isIP } = require("node/net/addresses");
const { refusal } = require("node/net/errors");
const ports = require("node/net/ports");

const HANDSHAKE_MS = 1;

/** @typedef {import("./wire").Endpoint} Endpoint */

/** @type {(socket: any, hostname: string, port: number, onConnected: (endpoint: Endpoint) => void) => void} */
function connect(socket, hostname, port, onConnected) {
  /** @param {string} address */
  function startConnecting(address) {
    if (socket.destroyed) return;
    if (!ports.isThisMachine(address)) host.unsupported(`net.connect(${port}, "${hostname}")`);
    shakeHands(socket, ports.addressOf(address), port, onConnected);
  }
  if (isIP(hostname)) return host.nextTick(startConnecting, [hostname]);
  require("node/dns/lookup").lookUp(hostname, 0, undefined, (/** @type {Error | null} */ error, /** @type {any[]} */ found) => {
    if (socket.destroyed) return;
    socket.emit("lookup", error, found?.[0].address, found?.[0].family, hostname);
    if (error) socket.destroy(error);
    else startConnecting(found[0].address);
  });
}

/**
 * The server hears of a connection just before the client does, in the same poll phase.
 * @type {typeof connect}
 */
function shakeHands(socket, address, port, onConnected) {
  const detail = `:${port}`;
  const listener = ports.listenerAt(address, port);
  /** @type {Endpoint | undefined} */
  let endpoint;
  const dial = () => (endpoint ??= ports.listeners.has(listener) ? ports.dial(address, port) : undefined);

  function accept() {
    const accepted = dial()?.peer;
    if (!accepted || !ports.listeners.has(listener)) return accepted?.close(true);
    if (accepted.peer.bytesWritten > 0) accepted.watchFromNextTurn();
    listener.accept(accepted);
  }
  const card = { api: "connection", detail, callback: listener?.server.listeners("connection")[0] };
  listener?.backlog.add({ card, arrivesAt_ms: host.time() + HANDSHAKE_MS, run: accept });
  host.schedule({ api: "connect", detail, callback: socket.listeners("connect")[0] }, "network", HANDSHAKE_MS, () => {
    const connected = dial();
    if (socket.destroyed) connected?.close();
    else if (connected) onConnected(connected);
    else socket.destroy(refusal(address, port));
  });
}

module.exports = { connect };
