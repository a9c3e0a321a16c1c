// What a CommonJS file sees. Nearly every Node.js run loads this, so the rarer work is in resolution.js.
const host = require("host");

/** The program's own modules, by file name. */
const cache = { __proto__: null };
let mainModule;

/** @returns {unknown[]} `exports`, `require`, `module`, `__filename` and `__dirname` for the main script. */
function mainArguments(name) {
  const filename = `/app/${host.program.within}${name}`;
  mainModule = cache[filename] = makeModule(".", filename);
  return argumentsFor(mainModule);
}

/** @type {(id: string, filename: string) => object} */
function makeModule(id, filename) {
  const path = filename.slice(0, filename.lastIndexOf("/")) || "/";
  return { id, path, exports: {}, filename, loaded: false, children: [], paths: [] };
}

function argumentsFor(owner) {
  const require = makeRequire(owner);
  Object.defineProperty(owner, "require", { value: require, writable: true, configurable: true });
  return [owner.exports, require, owner, owner.filename, owner.path];
}

/** @returns {(specifier: string) => unknown} The `require` that the module `owner` sees. */
function makeRequire(owner) {
  const functions = {
    require: (specifier) => simulatedBuiltin(specifier) ?? resolution().load(specifier, owner),
    resolve: (specifier) => (simulatedBuiltin(specifier) ? specifier : resolution().resolveFile(specifier, owner)),
  };
  return Object.assign(functions.require, { resolve: functions.resolve, main: mainModule, cache });
}

/** @returns {unknown} The exports behind a specifier that names no file, for `import`. */
function resolveBuiltin(specifier) {
  return simulatedBuiltin(specifier) ?? resolution().refuse(specifier);
}

function simulatedBuiltin(specifier) {
  if (typeof specifier !== "string") return undefined;
  return host.builtin(specifier.startsWith("node:") ? specifier.slice("node:".length) : specifier);
}

function resolution() {
  return require("node/resolution");
}

module.exports = { mainArguments, resolveBuiltin, argumentsFor, cache, makeModule, makeRequire, simulatedBuiltin };
