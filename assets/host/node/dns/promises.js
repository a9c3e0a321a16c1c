// https://nodejs.org/api/dns.html#dns-promises-api
const { promiseLookup } = require("node/dns/lookup");
const { defineMembers } = require("node/dns/members");

/** @param {import("./members").Query} query */
function promiseOf(query) {
  return new Promise((resolve, reject) => query(undefined, (error, records) => (error ? reject(error) : resolve(records))));
}

module.exports = { lookup: promiseLookup };
defineMembers(module.exports, promiseOf);
