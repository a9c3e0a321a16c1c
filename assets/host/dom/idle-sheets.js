// The core applies a <style> as soon as it has text, even off the page, and stops only when it is detached.
const { FRAGMENT, drawn } = require("dom/registry");

/** @type {(id: number) => void} Withdraws the sheets in a subtree, until it next enters the page. */
function withdrawSheets(id) {
  const parent = drawn.parent(id);
  const next = drawn.next(id);
  if (parent === null) drawn.insert(drawn.create(FRAGMENT, ""), id, null);
  drawn.detach(id);
  if (parent !== null) drawn.insert(parent, id, next);
}

module.exports = { withdrawSheets };
