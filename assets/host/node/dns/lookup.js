// `dns.lookup` asks the operating system, whose call blocks, so it keeps a thread of the pool for as long as it takes.
const host = require("host");
const { checkType, invalidValue } = require("node/errors");
const { isIP } = require("node/net/addresses");
const { isThisMachine } = require("node/net/ports");

const HOSTS_FILE_MS = 0.5;
const NAME_SERVER_MS = 20;
/** @type {Map<unknown, number>} */
const FAMILIES = new Map(/** @type {[unknown, number][]} */ ([[0, 0], [4, 4], [6, 6], ["IPv4", 4], ["IPv6", 6]]));

/** @typedef {{ address: string, family: number }} Found */

/**
 * @param {string} hostname Not an address.
 * @param {number} family 0 for any.
 * @param {Function | undefined} callback The program's, for the card.
 * @param {(error: Error | null, found?: Found[]) => void} done
 */
function lookUp(hostname, family, callback, done) {
  const isLocal = isThisMachine(hostname);
  const timing = { ms: isLocal ? HOSTS_FILE_MS : NAME_SERVER_MS, trips: 1, holdsSeat: true };
  host.request({ api: "dns.lookup", detail: hostname, callback }, timing, () => {
    const { addressFor, exists } = require("node/dns/records");
    if (!isLocal) host.notice(exists(hostname) ? "made-up-reply" : "no-such-host", hostname);
    if (!exists(hostname)) return done(require("web/network").notFound(hostname));
    const families = family === 0 && !isLocal ? [4, 6] : [family || 4];
    done(null, families.map((one) => ({ address: addressFor(hostname, one), family: one })));
  });
}

/** @type {(hostname: unknown, options: any) => { family: number, wantsAll: boolean }} */
function checkLookup(hostname, options) {
  if (hostname) checkType(hostname, "hostname", "string");
  else host.unsupported("dns.lookup without a hostname");
  const given = typeof options === "number" ? options : (options?.family ?? 0);
  const family = FAMILIES.get(given);
  if (family !== undefined) return { family, wantsAll: Boolean(options?.all) };
  throw invalidValue(typeof options === "number" ? "family" : "options.family", "must be one of: 0, 4, 6", given);
}

/** @type {(hostname: string, options: any, callback?: any) => object} */
function lookup(hostname, options, callback) {
  if (typeof options === "function") [options, callback] = [undefined, options];
  const { family, wantsAll } = checkLookup(hostname, options);
  checkType(callback, "callback", "function");
  /** @type {(found: Found[]) => unknown[]} */
  const argumentsFor = (found) => (wantsAll ? [null, found] : [null, found[0].address, found[0].family]);
  if (isIP(hostname)) host.nextTick(callback, argumentsFor([{ address: hostname, family: isIP(hostname) }]));
  else lookUp(hostname, family, callback, (error, found) => callback(...(found ? argumentsFor(found) : [error])));
  return {};
}

/** @type {(hostname: string, options?: any) => Promise<Found | Found[]>} */
function promiseLookup(hostname, options) {
  const { family, wantsAll } = checkLookup(hostname, options);
  return new Promise((resolve, reject) => {
    /** @type {(error: Error | null, found?: Found[]) => void} */
    const settle = (error, found) => (found ? resolve(wantsAll ? found : found[0]) : reject(error));
    if (isIP(hostname)) settle(null, [{ address: hostname, family: isIP(hostname) }]);
    else lookUp(hostname, family, undefined, settle);
  });
}

Object.defineProperty(lookup, Symbol.for("nodejs.util.promisify.custom"), { value: promiseLookup });

module.exports = { NAME_SERVER_MS, lookUp, lookup, promiseLookup };
