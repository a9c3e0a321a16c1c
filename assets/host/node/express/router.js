// A list of middleware and routes, and a request's way through it.
const host = require("host");
const { matcherFor, pathOf } = require("node/express/paths");
const { Route, VERBS, callHandler, checkedHandlers, handlersFor, runInTurn } = require("node/express/route");
const { refuseCalls } = require("node/members");

const PLAIN_TEXT = { "Content-Type": "text/plain", "X-Content-Type-Options": "nosniff" };

/** @typedef {import("./route").Next} Next */
/** @typedef {{ match: import("./paths").Matcher, handle?: Function, route?: import("./route").Route }} Layer */

/** @type {(options?: Record<string, boolean>) => Function} With or without `new`. */
function Router(options = {}) {
  for (const name of ["caseSensitive", "strict"]) if (options[name]) host.unsupported(`express.Router({ ${name} })`);
  /** @type {Layer[]} */
  const stack = [];
  /** @type {(request: object, response: object, next: Next) => void} */
  function router(request, response, next) {
    walk(stack, options.mergeParams, request, response, next);
  }
  return defineRouting(router, stack);
}

/** @type {(target: any, stack: Layer[]) => any} Gives a router or an app `use`, `route`, `get` and the like. */
function defineRouting(target, stack) {
  target.use = (/** @type {any[]} */ ...args) => {
    const path = typeof [args[0]].flat(Infinity)[0] === "function" || args.length === 0 ? "/" : args.shift();
    for (const handle of checkedHandlers(args)) stack.push({ match: matcherFor(path, false), handle });
    return target;
  };
  target.route = (/** @type {unknown} */ path) => {
    const route = new Route(path);
    stack.push({ match: matcherFor(path, true), route });
    return route;
  };
  for (const verb of VERBS) {
    target[verb] = (/** @type {unknown} */ path, /** @type {unknown[]} */ ...handlers) => {
      target.route(path)[verb](...handlers);
      return target;
    };
  }
  refuseCalls(target, "router", "param");
  return target;
}

/** @type {(stack: Layer[], mergesParams: boolean, request: any, response: any, done: Next) => void} */
function walk(stack, mergesParams, request, response, done) {
  const { baseUrl = "", params: outerParams, next: outerNext } = request;
  /** The methods that the path has routes for, which answer OPTIONS. @type {string[]} */
  const allowed = [];
  let index = 0;
  let mountPath = "";
  let isSlashAdded = false;

  /** @type {Next} */
  function leaveRouter(error) {
    request.params = outerParams;
    request.next = outerNext;
    if (error || allowed.length === 0) return done(error);
    const list = [...new Set(allowed)].sort().join(", ");
    response.writeHead(200, { Allow: list, "Content-Length": list.length, ...PLAIN_TEXT }).end(list);
  }

  /** @type {Next} */
  function next(given) {
    request.url = mountPath + request.url.slice(isSlashAdded ? 1 : 0);
    request.baseUrl = baseUrl;
    [mountPath, isSlashAdded] = ["", false];
    let error = given === "route" || given === "router" ? undefined : given;
    // Express gives the loop a turn only when the very last layer passes a request on.
    if (given === "router" || index >= stack.length) return void host.setImmediate(leaveRouter, [error], undefined);
    while (index < stack.length) {
      const layer = stack[index++];
      let match;
      try {
        match = layer.match(pathOf(request.url));
      } catch (malformed) {
        error ||= malformed;
      }
      if (match && enter(layer, match, error)) return;
    }
    leaveRouter(error);
  }

  /** @type {(layer: Layer, match: { prefix: string, params: object }, error: unknown) => boolean} */
  function enter({ handle, route }, { prefix, params }, error) {
    const handlers = route && !error ? handlersFor(route, request.method) : [];
    if (route && handlers.length === 0) {
      if (request.method === "OPTIONS") allowed.push(...methodsOf(route));
      return false;
    }
    request.params = mergesParams ? { ...outerParams, ...params } : params;
    if (route) {
      request.route = route;
      runInTurn(handlers, request, response, next);
      return true;
    }
    mountPath = prefix.replace(/\/$/, "");
    const rest = request.url.slice(mountPath.length);
    isSlashAdded = !rest.startsWith("/");
    request.url = isSlashAdded ? `/${rest}` : rest;
    request.baseUrl = baseUrl + mountPath;
    callHandler(handle, error, request, response, next);
    return true;
  }

  request.originalUrl ??= request.url;
  request.next = next;
  next();
}

/** @param {import("./route").Route} route */
function methodsOf({ stack }) {
  return stack.flatMap(({ verb }) => (verb === "get" ? ["GET", "HEAD"] : verb.toUpperCase()));
}

module.exports = { Router, defineRouting, walk };
