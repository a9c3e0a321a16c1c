// The high-resolution clock of `process`.
const host = require("host");

const NS_PER_SECOND = 1e9;

/**
 * @param {[number, number]} [since] An earlier result.
 * @returns {[number, number]} Seconds and nanoseconds.
 */
function hrtime(since = [0, 0]) {
  if (!Array.isArray(since)) throw require("node/errors").invalidType("time", "an instance of Array", since);
  const elapsedNs = nowNs() - since[0] * NS_PER_SECOND - since[1];
  const seconds = Math.floor(elapsedNs / NS_PER_SECOND);
  return [seconds, elapsedNs - seconds * NS_PER_SECOND];
}

hrtime.bigint = () => BigInt(nowNs());

function nowNs() {
  return Math.round(host.now() * 1e6);
}

module.exports = { hrtime };
