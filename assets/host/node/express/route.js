// The handlers of one path, and how any handler is called.
const { METHODS } = require("web/http-names");

const VERBS = ["all", ...METHODS.map((/** @type {string} */ method) => method.toLowerCase())];

/** @typedef {(error?: any) => void} Next */

class Route {
  /** @type {{ verb: string, handler: Function }[]} */
  stack = [];

  /** @param {unknown} path */
  constructor(path) {
    this.path = path;
  }
}

for (const verb of VERBS) {
  /** @type {(this: Route, ...handlers: unknown[]) => Route} */
  const addHandlers = function (...handlers) {
    for (const handler of checkedHandlers(handlers)) this.stack.push({ verb, handler });
    return this;
  };
  Object.assign(Route.prototype, { [verb]: addHandlers });
}

/** @type {(given: unknown[]) => Function[]} */
function checkedHandlers(given) {
  const handlers = given.flat(Infinity);
  if (handlers.length === 0) throw new TypeError("argument handler is required");
  if (handlers.every((handler) => typeof handler === "function")) return handlers;
  throw new TypeError("argument handler must be a function");
}

/** @type {(route: Route, method: string) => Function[]} GET's handlers also answer HEAD, unless it has its own. */
function handlersFor({ stack }, method) {
  const wanted = method === "HEAD" && !stack.some(({ verb }) => verb === "head") ? "get" : method.toLowerCase();
  return stack.filter(({ verb }) => verb === wanted || verb === "all").map(({ handler }) => handler);
}

/** @type {(handlers: Function[], request: object, response: object, done: Next) => void} */
function runInTurn(handlers, request, response, done) {
  let index = 0;
  /** @type {Next} */
  function next(error) {
    if (error === "route") done();
    else if (error === "router" || index === handlers.length) done(error);
    else callHandler(handlers[index++], error, request, response, next);
  }
  next();
}

/**
 * A handler with four parameters is for errors only, and any other is skipped while there is one.
 * @type {(handler: Function, error: unknown, request: object, response: object, next: Next) => void}
 */
function callHandler(handler, error, request, response, next) {
  if (error ? handler.length !== 4 : handler.length > 3) return next(error);
  try {
    const result = error ? handler(error, request, response, next) : handler(request, response, next);
    /** @param {unknown} reason */
    const passOnRejection = (reason) => next(reason || new Error("Rejected promise"));
    if (typeof result?.then === "function") result.then(null, passOnRejection);
  } catch (thrown) {
    next(thrown);
  }
}

module.exports = { Route, VERBS, callHandler, checkedHandlers, handlersFor, runInTurn };
