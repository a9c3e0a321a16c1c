// Letters between threads. A link has two ends, whose numbers differ in their last bit.
const host = require("host");
const { pack, unpack } = require("web/structured-clone");

/** @typedef {{ data: any, ports: readonly object[] }} Contents */

/** @type {(link: number) => number} */
const otherEnd = (link) => link ^ 1;

/**
 * @param {number} link
 * @param {string} name "message", the name of another event, or "" for what is not shown.
 * @param {unknown} value
 * @param {any} [options] A list of what is transferred, or an object with one as `transfer`.
 * @param {string} [prefix] How an error's message begins.
 */
function send(link, name, value, options = undefined, prefix = "") {
  const { parcel, ports } = pack(value, Array.isArray(options) ? options : options?.transfer, prefix);
  host.send(link, name, parcel, ports.length > 0 ? ports.map(require("web/message-channel").giveAway) : []);
}

/** @type {(parcel: object, links: number[]) => Contents} */
function open(parcel, links) {
  const ports = links.map((link) => require("web/message-channel").portOn(link, "port"));
  return { data: unpack(parcel, ports), ports: Object.freeze(ports) };
}

/**
 * Lets letters come, each as a task. It is called again when the listener changes.
 * @param {number} link
 * @param {{ label: string, callback?: Function, list?: number }} shown `list` is Node's number for the port.
 * @param {(name: string, contents: Contents) => void} read
 */
function listen(link, { label, callback, list = 0 }, read) {
  host.listen(link, label, callback, list, (name, parcel, links) => read(name, open(parcel, links)));
}

/** @type {(link: number) => Contents & { name: string } | undefined} The oldest letter at an end where nobody listens yet. */
function take(link) {
  const letter = host.takeLetter(link);
  return letter && { name: letter[0], ...open(letter[1], letter[2]) };
}

module.exports = { listen, otherEnd, send, take };
