// https://nodejs.org/api/dns.html
const { lookup } = require("node/dns/lookup");
const { defineMembers } = require("node/dns/members");
const { checkType } = require("node/errors");
const { defineLazy } = require("node/members");

module.exports = { lookup, ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };
defineMembers(module.exports, (/** @type {import("./members").Query} */ query, /** @type {any} */ callback) => {
  checkType(callback, "callback", "function");
  query(callback, callback);
  return {};
});
defineLazy(module.exports, { promises: () => require("node/dns/promises") });
