// What `dns` and `dns/promises` share. The `resolve` family talks to a name server over a socket, so it needs no thread.
const host = require("host");
const { NAME_SERVER_MS } = require("node/dns/lookup");
const { RECORD_TYPES, exists } = require("node/dns/records");
const { checkType, invalidValue } = require("node/errors");
const { refuseCalls } = require("node/members");

const TTL_SECONDS = 300;
const TYPES_BY_METHOD = {
  resolve4: "A",
  resolve6: "AAAA",
  resolveCname: "CNAME",
  resolveMx: "MX",
  resolveNs: "NS",
  resolveTxt: "TXT",
};
const OTHER_TYPES = ["ANY", "CAA", "NAPTR", "PTR", "SOA", "SRV", "TLSA"];
const ERROR_NAMES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT FILE
  NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED CANCELLED`.split(/\s+/);

/** @typedef {(error: Error | null, records?: unknown[]) => void} Done */
/** @typedef {(callback: Function | undefined, done: Done) => void} Query */

/** @type {(method: string, type: string, hostname: string, wantsTtl: boolean) => Query} */
function prepareQuery(method, type, hostname, wantsTtl) {
  if (OTHER_TYPES.includes(type)) host.unsupported(`dns.resolve(hostname, "${type}")`);
  if (!Object.hasOwn(RECORD_TYPES, type)) throw invalidValue("rrtype", "is invalid", type);
  checkType(hostname, "name", "string");
  const [syscall, recordsOf] = RECORD_TYPES[type];
  const isKnown = exists(hostname);
  return (callback, done) => {
    host.notice(isKnown ? "made-up-reply" : "no-such-host", hostname);
    host.request({ api: `dns.${method}`, detail: hostname, callback }, { ms: NAME_SERVER_MS }, () => {
      /** @type {unknown[]} */
      const records = isKnown ? recordsOf(hostname) : [];
      if (records.length > 0) return done(null, wantsTtl ? records.map((address) => ({ address, ttl: TTL_SECONDS })) : records);
      const code = isKnown ? "ENODATA" : "ENOTFOUND";
      done(Object.assign(new Error(`${syscall} ${code} ${hostname}`), { errno: undefined, code, syscall, hostname }));
    });
  };
}

/**
 * @param {any} target
 * @param {(query: Query, lastArgument: any) => unknown} start Answers by a callback or by a promise.
 */
function defineMembers(target, start) {
  /** @type {(hostname: string, ...rest: unknown[]) => unknown} */
  target.resolve = (hostname, ...rest) =>
    start(prepareQuery("resolve", typeof rest[0] === "string" ? rest[0] : "A", hostname, false), rest.at(-1));
  for (const [method, type] of Object.entries(TYPES_BY_METHOD)) {
    target[method] = (/** @type {string} */ hostname, /** @type {any[]} */ ...rest) =>
      start(prepareQuery(method, type, hostname, Boolean(rest[0]?.ttl)), rest.at(-1));
  }
  for (const name of ERROR_NAMES) target[name] = `E${name}`;
  target.getServers = () => ["192.0.2.53"];
  target.getDefaultResultOrder = () => "verbatim";
  refuseCalls(
    target,
    "dns",
    `Resolver lookupService resolveAny resolveCaa resolveNaptr resolvePtr resolveSoa resolveSrv resolveTlsa reverse
    setDefaultResultOrder setServers`,
  );
}

module.exports = { defineMembers };
