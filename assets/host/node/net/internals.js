// What sockets and servers share with each other and with `http`, but not with programs.
const host = require("host");

/** A socket's endpoint, once it is connected. */
const ENDPOINT = Symbol("endpoint");

/**
 * Gives sockets `localAddress`, `remotePort` and the like.
 * @param {object} prototype
 */
function defineAddressGetters(prototype) {
  for (const side of ["local", "remote"]) {
    for (const part of ["Address", "Family", "Port"]) {
      /** @this {any} */
      function get() {
        const near = this[ENDPOINT];
        const value = (side === "local" ? near : near?.peer)?.address[part.toLowerCase()];
        // A server on "::" sees an IPv4 connection in the terms of IPv6.
        if (part === "Port" || !near?.isMapped) return value;
        return part === "Family" ? "IPv6" : `::ffff:${value}`;
      }
      Object.defineProperty(prototype, side + part, { get, enumerable: true, configurable: true });
    }
  }
}

/**
 * `listen` and `connect` take an options object, or a port and perhaps a host, and then perhaps a callback.
 * @type {(api: string, args: any[]) => [options: any, callback: Function | undefined]}
 */
function splitArguments(api, args) {
  const [first, second] = args;
  const callback = typeof args.at(-1) === "function" ? args.at(-1) : undefined;
  const byPosition = { port: first === callback ? undefined : first, host: typeof second === "string" ? second : undefined };
  const options = typeof first === "object" && first !== null ? first : byPosition;
  if (options.path || (typeof first === "string" && Number.isNaN(Number(first)))) host.unsupported(`${api}(path)`);
  return [options, callback];
}

module.exports = {
  ENDPOINT,
  /** A socket's method that gives it its endpoint. */
  ATTACH: Symbol("attach"),
  /** A socket's method that hands its bytes to a protocol in place of its stream, or with null takes them back. */
  SPEAK: Symbol("speak"),
  /** A server's method that gives the card for a client's first bytes. */
  CARD_FOR: Symbol("cardFor"),
  /** A server's method that is called as it begins to listen. */
  OPENED: Symbol("opened"),
  /** A server's method that is called when one of its sockets is destroyed. */
  RELEASE: Symbol("release"),
  /** A server's method that is given each new socket, just before the `connection` event. */
  WELCOME: Symbol("welcome"),
  defineAddressGetters,
  splitArguments,
};
