// The arguments of `http.request`: a URL, options or both, and perhaps a callback.
const host = require("host");
const { codedError, invalidType } = require("node/errors");
const { validateHeaderName } = require("node/http/fields");
const { checkedPort } = require("node/net/errors");

const UNSIMULATED_OPTIONS = ["createConnection", "lookup", "socketPath"];

/**
 * @typedef {object} Client `http` or `https`.
 * @property {string} name
 * @property {any} Agent
 * @property {any} globalAgent
 */

/** @type {(client: Client, args: any[]) => any} The options, with all that a request needs filled in. */
function requestOptions(client, args) {
  const [first, second] = args;
  const hasUrl = typeof first === "string" || Boolean(first?.href && first.protocol && first.path === undefined);
  const extra = typeof second === "object" ? second : undefined;
  const options = { ...(hasUrl ? optionsOfUrl(`${first}`) : first), ...extra };
  const refused = UNSIMULATED_OPTIONS.find((name) => options[name]);
  if (refused) host.unsupported(`${client.name}.request({ ${refused} })`);

  const agent = options.agent === false ? new client.Agent() : (options.agent ?? client.globalAgent);
  if (!agent.freeSockets) throw invalidType("options.agent", "one of Agent-like Object, undefined, or false", agent);
  if (agent.createConnection) host.unsupported("agent.createConnection");
  const path = options.path || "/";
  if (/[^!-\xff]/.test(path)) {
    throw codedError(TypeError, "ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters");
  }
  const protocol = options.protocol || `${client.name}:`;
  if (protocol !== agent.protocol) {
    throw codedError(TypeError, "ERR_INVALID_PROTOCOL", `Protocol "${protocol}" not supported. Expected "${agent.protocol}"`);
  }
  const method = options.method || "GET";
  validateHeaderName(method, "Method");
  return {
    ...options,
    agent,
    path,
    protocol,
    method: method.toUpperCase(),
    hostname: options.hostname || options.host || "localhost",
    port: checkedPort(options.port || agent.defaultPort, "Port"),
    callback: args.find((arg) => typeof arg === "function"),
  };
}

/** @param {string} text */
function optionsOfUrl(text) {
  const url = host.parseUrl(text, undefined);
  if (!url) throw require("web/url").invalidUrl("Invalid URL", text);
  const { protocol, hostname, port, pathname, search, username, password } = url;
  const auth = username || password ? decodeURIComponent(`${username}:${password}`) : undefined;
  return { protocol, hostname: hostname.replace(/^\[|\]$/g, ""), port, path: pathname + search, auth };
}

module.exports = { requestOptions };
