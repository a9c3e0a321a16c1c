// What the simulated DNS says of a name. Addresses come from the ranges that RFC 5737 and RFC 3849 keep for documentation.
const { hostExists } = require("web/network");

const IPV4_RANGES = ["192.0.2", "198.51.100", "203.0.113"];

/** @type {(hostname: string) => boolean} */
function exists(hostname) {
  return /^[\w.-]+$/.test(hostname) && hostExists(hostname.toLowerCase().replace(/\.$/, ""));
}

/** @type {(hostname: string, family: number) => string} The same for a name in every run. */
function addressFor(hostname, family) {
  if (/(^|\.)localhost$/i.test(hostname)) return family === 6 ? "::1" : "127.0.0.1";
  const number = [...hostname.toLowerCase()].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65521, 0);
  return family === 6 ? `2001:db8::${(number + 1).toString(16)}` : `${IPV4_RANGES[number % 3]}.${(number % 254) + 1}`;
}

/** By type: the name of its query, and a name's records. @type {Record<string, [string, (hostname: string) => unknown[]]>} */
const RECORD_TYPES = {
  A: ["queryA", (hostname) => [addressFor(hostname, 4)]],
  AAAA: ["queryAaaa", (hostname) => [addressFor(hostname, 6)]],
  CNAME: ["queryCname", () => []],
  MX: ["queryMx", (hostname) => [{ exchange: `mail.${hostname}`, priority: 10, type: "MX" }]],
  NS: ["queryNs", (hostname) => [`ns1.${hostname}`, `ns2.${hostname}`]],
  TXT: ["queryTxt", () => [["v=spf1 -all"]]],
};

module.exports = { RECORD_TYPES, addressFor, exists };
