// Members of a built-in module that load on first use, or that are not simulated.
const host = require("host");

/**
 * Adds properties whose values are made when first read.
 * @param {object} target
 * @param {Record<string, () => unknown>} makers
 */
function defineLazy(target, makers) {
  for (const name of Object.keys(makers)) {
    // It stays an accessor: if a getter redefined it as data, Boa's inline cache would call the value on the next read.
    let made;
    const get = () => (made ??= { value: makers[name]() }).value;
    const set = (value) => void (made = { value });
    Object.defineProperty(target, name, { get, set, enumerable: true, configurable: true });
  }
}

/**
 * Adds functions or classes that stop the run when called. Importing them stays harmless.
 * @param {object} target
 * @param {string} owner What the program calls `target`.
 * @param {string} names Separated by white space.
 */
function refuseCalls(target, owner, names) {
  for (const name of names.split(/\s+/)) {
    target[name] = function () {
      host.unsupported(`${owner}.${name}`);
    };
  }
}

/**
 * Adds objects that pass a test for them, and stop the run when they are used.
 * @type {typeof refuseCalls}
 */
function refuseUses(target, owner, names) {
  for (const name of names.split(/\s+/)) {
    Object.defineProperty(target, name, { value: host.standIn(`${owner}.${name}`), writable: true, configurable: true });
  }
}

/**
 * Adds properties that stop the run when read. They are not enumerable, so copying or importing `target` skips them.
 * @type {typeof refuseCalls}
 */
function refuseReads(target, owner, names) {
  for (const name of names.split(/\s+/)) {
    Object.defineProperty(target, name, { get: () => host.unsupported(`${owner}.${name}`), configurable: true });
  }
}

module.exports = { defineLazy, refuseCalls, refuseReads, refuseUses };
