// Matches a program's selectors. The core knows the tree, but not the states that this library keeps.
const { dom } = require("host");

/** @returns {string} A selector that the core can answer for the tree that holds `id`. */
function forCore(id, selector) {
  return selector.includes(":") ? require("dom/pseudo-classes").rewrite(id, selector) : selector;
}

/** Both give null for an invalid selector. */
module.exports = {
  matchesSelector: (id, selector) => dom.matches(id, forCore(id, selector)),
  selectAll: (id, selector) => dom.select(id, forCore(id, selector)),
};
