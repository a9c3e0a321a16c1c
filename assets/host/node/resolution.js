// `require` of anything but a simulated built-in: https://nodejs.org/api/modules.html#all-together
const host = require("host");
const { IS_EXECUTING, argumentsFor, cache, makeModule, simulatedBuiltin } = require("node/commonjs");
const { checkType, codedError, invalidValue } = require("node/errors");

const BUILTINS = `assert assert/strict async_hooks buffer child_process cluster console constants crypto dgram
  diagnostics_channel dns dns/promises domain events fs fs/promises http http2 https inspector inspector/promises module
  net os path path/posix path/win32 perf_hooks process punycode querystring readline readline/promises repl stream
  stream/consumers stream/promises stream/web string_decoder sys timers timers/promises tls trace_events tty url util
  util/types v8 vm wasi worker_threads zlib node:sea node:sqlite node:test node:test/reporters`.split(/\s+/);

/** @type {(specifier: string, parent: object) => unknown} */
function load(specifier, parent) {
  return loadFile(resolveFile(specifier, parent), parent);
}

/** @returns {unknown} The exports of a CommonJS file that an ES module imports. */
function importFile(filename) {
  return loadFile(filename, undefined);
}

function loadFile(filename, parent) {
  if (filename in cache) return cache[filename].exports;
  // Cached before it runs, so that a cycle sees the exports so far.
  const loaded = (cache[filename] = makeModule(filename, filename));
  try {
    evaluate(loaded);
  } catch (error) {
    delete cache[filename];
    throw error;
  }
  [loaded.loaded, loaded[IS_EXECUTING]] = [true, false];
  parent?.children.push(loaded);
  return loaded.exports;
}

function evaluate(loaded) {
  const { filename } = loaded;
  const source = host.decode(require("node/fs/folder").readFile(filename), "utf8");
  const body = filename.endsWith(".json") ? undefined : host.compile(filename, source);
  if (body === null) {
    const message = "require() cannot be used on an ESM graph with top-level await. Use import() instead.";
    throw codedError(Error, "ERR_REQUIRE_ASYNC_MODULE", message);
  }
  if (typeof body === "function") Reflect.apply(body, loaded.exports, argumentsFor(loaded));
  else loaded.exports = body ?? JSON.parse(source);
}

/** @returns {string} The absolute name of the file that `specifier` means to the module `parent`. */
function resolveFile(specifier, parent) {
  checkType(specifier, "id", "string");
  if (specifier === "") throw invalidValue("id", "must be a non-empty string", specifier);
  if (!/^(\.\.?(\/|$)|\/)/.test(specifier)) refuse(specifier);
  const folder = require("node/fs/folder");
  const candidates = host.requireCandidates(parent.filename, specifier);
  const filename = candidates.find(folder.isFile);
  if (filename) return filename;
  folder.noticeMissing(candidates[/\.\w+$/.test(specifier) ? 0 : 1] ?? specifier);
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

module.exports = { BUILTINS, findBuiltin, importFile, isBuiltin, load, refuse, resolveFile };
