// `require` of anything but a simulated built-in: https://nodejs.org/api/modules.html#all-together
const host = require("host");
const { argumentsFor, cache, makeModule, simulatedBuiltin } = require("node/commonjs");
const { checkType, codedError, invalidValue } = require("node/errors");

const BUILTINS = `assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector inspector/promises module
  net os path path/posix path/win32 perf_hooks process punycode querystring readline readline/promises repl stream
  stream/consumers stream/promises stream/web string_decoder sys timers timers/promises tls trace_events tty url util
  util/types v8 vm wasi worker_threads zlib node:sea node:sqlite node:test node:test/reporters`.split(/\s+/);

const SUFFIXES = ["", ".js", ".json", "/index.js", "/index.json"];

/** @type {(specifier: string, parent: object) => unknown} */
function load(specifier, parent) {
  const filename = resolveFile(specifier, parent);
  if (filename in cache) return cache[filename].exports;
  // Cached before it runs, so that a cycle sees the exports so far.
  const loaded = (cache[filename] = makeModule(filename, filename));
  try {
    evaluate(loaded);
  } catch (error) {
    delete cache[filename];
    throw error;
  }
  loaded.loaded = true;
  parent.children.push(loaded);
  return loaded.exports;
}

function evaluate(loaded) {
  const { filename } = loaded;
  const source = host.decode(require("node/fs/folder").readFile(filename), "utf8");
  if (filename.endsWith(".json")) {
    loaded.exports = JSON.parse(source);
  } else if (/\.(mjs|[cm]?ts)$/.test(filename) || /^(import|export)\s/m.test(source)) {
    host.unsupported(`require() of the ES module or TypeScript file ${filename}`);
  } else {
    const body = host.runScript(`(function (exports, require, module, __filename, __dirname) {${source}\n})`);
    Reflect.apply(body, loaded.exports, argumentsFor(loaded));
  }
}

/** @returns {string} The absolute name of the file that `specifier` means to the module `parent`. */
function resolveFile(specifier, parent) {
  checkType(specifier, "id", "string");
  if (specifier === "") throw invalidValue("id", "must be a non-empty string", specifier);
  if (!/^(\.\.?(\/|$)|\/)/.test(specifier)) refuse(specifier);
  const folder = require("node/fs/folder");
  const base = require("node/path").resolve(parent.path, specifier);
  const filename = SUFFIXES.map((suffix) => base + suffix).find(folder.isFile);
  if (filename) return filename;
  folder.noticeMissing(/\.\w+$/.test(base) ? base : `${base}.js`);
  const error = new Error(`Cannot find module '${specifier}'\nRequire stack:\n- ${parent.filename}`);
  throw Object.assign(error, { code: "MODULE_NOT_FOUND", requireStack: [parent.filename] });
}

/**
 * @param {string} specifier A package, or a built-in that is unknown or not simulated.
 * @returns {never}
 */
function refuse(specifier) {
  if (specifier.startsWith("node:") && !isBuiltin(specifier)) {
    throw codedError(Error, "ERR_UNKNOWN_BUILTIN_MODULE", `No such built-in module: ${specifier}`);
  }
  host.unsupported(specifier);
}

/** @type {(specifier: string) => boolean} */
function isBuiltin(specifier) {
  return BUILTINS.includes(specifier) || BUILTINS.includes(specifier.replace(/^node:/, ""));
}

/** @returns {unknown} A built-in's exports, or undefined if Node.js has none of that name. */
function findBuiltin(specifier) {
  checkType(specifier, "id", "string");
  return isBuiltin(specifier) ? (simulatedBuiltin(specifier) ?? refuse(specifier)) : undefined;
}

module.exports = { BUILTINS, findBuiltin, isBuiltin, load, refuse, resolveFile };
