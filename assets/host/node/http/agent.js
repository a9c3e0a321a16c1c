// https://nodejs.org/api/http.html#class-httpagent
const host = require("host");
const EventEmitter = require("node/events");
const { SPEAK } = require("node/net/internals");

/**
 * A request, as an agent sees it.
 * @typedef {object} Claim
 * @property {string} name
 * @property {() => any} connect
 * @property {(socket: any, isReused: boolean) => void} take
 */

/** The claims that wait for a socket, by the request that each belongs to. @type {WeakMap<object, Claim>} */
const claims = new WeakMap();

class Agent extends EventEmitter {
  defaultPort = 80;
  protocol = "http:";
  requests = Object.create(null);
  sockets = Object.create(null);
  freeSockets = Object.create(null);
  totalSocketCount = 0;

  /** @param {any} [options] */
  constructor(options) {
    super();
    this.options = { ...options };
    if (this.options.maxTotalSockets) host.unsupported("http.Agent({ maxTotalSockets })");
    this.keepAlive = this.options.keepAlive || false;
    this.keepAliveMsecs = this.options.keepAliveMsecs || 1000;
    this.maxSockets = this.options.maxSockets || Infinity;
    this.maxFreeSockets = this.options.maxFreeSockets || 256;
    this.scheduling = this.options.scheduling || "lifo";
  }

  /** @param {{ host?: string, port?: number }} [options] */
  getName(options = {}) {
    return `${options.host || "localhost"}:${options.port || ""}:`;
  }

  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  }
}

/** @type {(agent: Agent, request: object, claim: Claim) => void} */
function addRequest(agent, request, claim) {
  const { name } = claim;
  const usable = (agent.freeSockets[name] ?? []).filter((/** @type {any} */ socket) => !socket.destroyed);
  const socket = usable.at(agent.scheduling === "fifo" ? 0 : -1);
  if (socket) {
    remove(agent.freeSockets, name, socket);
    add(agent.sockets, name, socket.ref());
    claim.take(socket, true);
  } else if ((agent.sockets[name]?.length ?? 0) < agent.maxSockets) open(agent, claim);
  else {
    claims.set(request, claim);
    add(agent.requests, name, request);
  }
}

/** @type {(agent: Agent, claim: Claim) => void} */
function open(agent, { name, connect, take }) {
  const socket = connect();
  add(agent.sockets, name, socket);
  agent.totalSocketCount++;
  socket.on("free", () => keepOrClose(agent, name, socket));
  socket.on("close", function leaveAgent() {
    agent.totalSocketCount--;
    remove(agent.freeSockets, name, socket);
    const next = remove(agent.sockets, name, socket) && nextClaim(agent, name);
    if (next) open(agent, next);
  });
  take(socket, false);
}

/** @type {(agent: Agent, name: string, socket: any) => void} */
function keepOrClose(agent, name, socket) {
  if (socket.destroyed) return;
  const next = nextClaim(agent, name);
  if (next) return next.take(socket, false);
  if (!agent.keepAlive || (agent.freeSockets[name]?.length ?? 0) >= agent.maxFreeSockets) return socket.destroy();
  remove(agent.sockets, name, socket);
  add(agent.freeSockets, name, socket.unref());
  const hangUp = () => socket.destroy();
  socket[SPEAK]({ onData: hangUp, onEnd: hangUp, onClose() {} });
}

/** @type {(agent: Agent, name: string) => Claim | undefined} */
function nextClaim(agent, name) {
  const request = agent.requests[name]?.[0];
  remove(agent.requests, name, request);
  return claims.get(request);
}

/** @type {(lists: Record<string, object[]>, name: string, item: object) => void} */
function add(lists, name, item) {
  (lists[name] ??= []).push(item);
}

/** @type {(lists: Record<string, object[]>, name: string, item: object) => boolean} */
function remove(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index < 0) return false;
  lists[name].splice(index, 1);
  if (lists[name].length === 0) delete lists[name];
  return true;
}

module.exports = { Agent, addRequest };
