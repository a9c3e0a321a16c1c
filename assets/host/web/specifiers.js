// `import.meta.resolve`
const host = require("host");

/** @type {(specifier: unknown, base: string) => string} */
function resolve(specifier, base) {
  const text = `${specifier}`;
  const url = host.parseUrl(text, /^\.{0,2}\//.test(text) ? base : undefined);
  if (url) return url.href;
  return host.kind === "node" && host.builtin(text) ? `node:${text}` : host.unsupported(text);
}

module.exports = { resolve };
