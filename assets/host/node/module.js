// https://nodejs.org/api/module.html
const { makeModule, makeRequire } = require("node/commonjs");
const { refuseCalls } = require("node/members");
const { BUILTINS, isBuiltin } = require("node/resolution");

/** @param {string | URL} location A path or a file URL. */
function createRequire(location) {
  const isUrl = `${location}`.startsWith("file:");
  const filename = isUrl ? require("node/url").fileURLToPath(location) : location;
  return makeRequire(makeModule(filename, filename));
}

module.exports = { builtinModules: BUILTINS.slice(), createRequire, isBuiltin };
refuseCalls(
  module.exports,
  "module",
  "Module SourceMap enableCompileCache findPackageJSON findSourceMap register registerHooks stripTypeScriptTypes",
);
