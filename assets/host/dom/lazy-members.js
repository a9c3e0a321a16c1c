// Members of elements whose modules load only when a program first uses one.
const { idOf } = require("dom/registry");

/** @type {(Class: Function, path: string, names: string[]) => void} Each calls that of the module's `members`, with the element's id. */
function delegate(Class, path, names) {
  for (const name of names) {
    const { [name]: value } = {
      [name](/** @type {unknown[]} */ ...given) {
        return require(path).members[name](idOf(this), ...given);
      },
    };
    Object.defineProperty(Class.prototype, name, { value, writable: true, configurable: true });
  }
}

/** @type {(Class: Function, kind: string) => void} Such as `offsetLeft` to `offsetHeight`. */
function defineLengths(Class, kind) {
  for (const [index, side] of ["Left", "Top", "Width", "Height"].entries()) {
    Object.defineProperty(Class.prototype, kind + side, {
      get() {
        return require("dom/geometry").members.length(idOf(this), kind, index);
      },
      set(offset) {
        if (kind === "scroll" && index < 2) require("dom/geometry").members.scrollTo(idOf(this), { [side.toLowerCase()]: offset });
      },
      configurable: true,
    });
  }
}

module.exports = { defineLengths, delegate };
