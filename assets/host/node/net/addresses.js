// The written forms of IP addresses.
const host = require("host");

const IPV4 = /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/;

/** @type {(text: unknown) => boolean} */
function isIPv4(text) {
  return IPV4.test(`${text}`);
}

/** @type {(text: unknown) => boolean} */
function isIPv6(text) {
  const address = /^([\da-f.]*:[\da-f:.]*)(%[\w.:-]+)?$/i.exec(`${text}`)?.[1];
  return address !== undefined && host.parseUrl(`http://[${address}]/`, undefined) !== null;
}

/** @type {(text: unknown) => 0 | 4 | 6} */
function isIP(text) {
  if (isIPv4(text)) return 4;
  return isIPv6(text) ? 6 : 0;
}

module.exports = { isIP, isIPv4, isIPv6 };
