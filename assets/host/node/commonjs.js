// What a CommonJS file sees. Nearly every Node.js run loads this, so the rarer work is in resolution.js.
const host = require("host");

/** The program's own modules, by file name. */
const cache = { __proto__: null };
let mainModule;

// Tutorials print `module` and `require`, so these are there only to be seen.
const IS_MAIN = Symbol("kIsMainSymbol");
const IS_EXECUTING = Symbol("kIsExecuting");
const LOADER_STATE = { [Symbol("kIsCachedByESMLoader")]: false, [Symbol("kURL")]: undefined, [Symbol("kFormat")]: undefined };
const extensions = { __proto__: null };
for (const name of [".js", ".json", ".node"]) extensions[name] = () => host.unsupported("require.extensions");

/** @returns {unknown[]} `exports`, `require`, `module`, `__filename` and `__dirname` for the main script. */
function mainArguments(path) {
  const filename = `/app/${path}`;
  mainModule = cache[filename] = makeModule(".", filename);
  return argumentsFor(mainModule);
}

/** @type {(id: string, filename: string) => object} */
function makeModule(id, filename) {
  const path = filename.slice(0, filename.lastIndexOf("/")) || "/";
  const made = { id, path, exports: {}, filename, loaded: false, children: [], paths: packageFolders(path) };
  return Object.assign(made, { [IS_MAIN]: id === ".", ...LOADER_STATE, [IS_EXECUTING]: true });
}

/** @type {(path: string) => string[]} */
function packageFolders(path) {
  const parts = path === "/" ? [""] : path.split("/");
  return parts.map((_, left) => [...parts.slice(0, parts.length - left), "node_modules"].join("/"));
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
    paths: (specifier) => (simulatedBuiltin(specifier) ? null : specifier.startsWith(".") ? [owner.path] : owner.paths),
  };
  const resolve = Object.assign(functions.resolve, { paths: functions.paths });
  return Object.assign(functions.require, { resolve, main: mainModule, extensions, cache });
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

module.exports = { IS_EXECUTING, mainArguments, resolveBuiltin, argumentsFor, cache, makeModule, makeRequire, simulatedBuiltin };
