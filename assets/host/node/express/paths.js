// The paths of routes, in Express 5's syntax: `/users/:id`, `/files/*rest`, `/report{.:format}`.
// Also `*` and `:id?` from Express 4, for which most tutorials were written.
const host = require("host");

const OPTIONAL_PARAMETER = /([/.]?:[A-Za-z_$][\w$]*)\?/g;
const PIECE = /([:*])([A-Za-z_$][\w$]*)|\\?./gs;

/** @typedef {(path: string) => { prefix: string, params: object } | undefined} Matcher */

/**
 * @param {string | RegExp | (string | RegExp)[]} pattern
 * @param {boolean} isWhole Whether the whole path must match, as for a route, or only its first segments.
 * @returns {Matcher}
 */
function matcherFor(pattern, isWhole) {
  if (Array.isArray(pattern)) {
    const matchers = pattern.map((one) => matcherFor(one, isWhole));
    return (path) => matchers.map((matcher) => matcher(path)).find(Boolean);
  }
  if (pattern instanceof RegExp) return (path) => matchExpression(pattern, path);
  if (pattern === "/" && !isWhole) return () => ({ prefix: "", params: {} });

  /** @type {{ name: string, isList: boolean }[]} */
  const keys = [];
  let unnamed = 0;
  const source = pattern.replace(/\/+$/, "").replace(OPTIONAL_PARAMETER, "{$1}").replace(PIECE, (piece, sign, name) => {
    if (piece === "*") {
      keys.push({ name: `${unnamed++}`, isList: false });
      return "(.*)";
    }
    if (sign) {
      keys.push({ name, isList: sign === "*" });
      return sign === "*" ? "(.+)" : "([^/]+?)";
    }
    // Express 4 gave these a meaning, and Express 5 rejects them.
    if (":?+!()[]".includes(piece)) host.unsupported(`express path "${pattern}"`);
    if (piece === "{" || piece === "}") return piece === "{" ? "(?:" : ")?";
    return piece.slice(-1).replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
  });
  const expression = new RegExp(`^${source}${isWhole ? "/?$" : "(?=/|$)"}`, "i");
  return (path) => {
    const match = expression.exec(path);
    if (!match) return undefined;
    const params = Object.create(null);
    keys.forEach(({ name, isList }, index) => {
      const text = match[index + 1];
      if (text !== undefined) params[name] = isList ? text.split("/").map(decode) : decode(text);
    });
    return { prefix: match[0], params };
  };
}

/** @type {(expression: RegExp, path: string) => ReturnType<Matcher>} */
function matchExpression(expression, path) {
  const match = expression.exec(path);
  if (!match) return undefined;
  const captures = Object.entries(match.groups ?? match.slice(1)).filter(([, text]) => text !== undefined);
  return { prefix: match[0], params: Object.fromEntries(captures.map(([name, text]) => [name, decode(text)])) };
}

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw Object.assign(new URIError(`Failed to decode param '${text}'`), { status: 400 });
  }
}

/** @type {(url: string) => string} */
function pathOf(url) {
  return url.split("?", 1)[0];
}

module.exports = { matcherFor, pathOf };
