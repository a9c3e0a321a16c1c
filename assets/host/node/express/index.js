// A stand-in for the everyday part of Express 5: routing, middleware and the usual replies.
const host = require("host");
const EventEmitter = require("node/events");
const { Router, defineRouting, walk } = require("node/express/router");
const { defineLazy, refuseCalls, refuseUses } = require("node/members");

const UNSIMULATED_SETTINGS = ["case sensitive routing", "json escape", "query parser", "strict routing", "trust proxy"];

/** @typedef {import("./route").Next} Next */

function express() {
  host.notice("stand-in", "express");
  /** @type {import("./router").Layer[]} */
  const stack = [];
  /** @type {Record<string, any>} */
  const settings = { "x-powered-by": true, etag: "weak", env: require("node/environment").NODE_ENV || "development" };

  /** @type {(request: any, response: any, next?: Next) => void} It has a `next` when it is mounted in another. */
  function app(request, response, next) {
    const outerApp = request.app;
    if (!outerApp) extend(request, response);
    request.app = response.app = app;
    if (settings["x-powered-by"]) response.setHeader("X-Powered-By", "Express");
    walk(stack, false, request, response, (/** @type {unknown} */ error) => {
      if (!next) return require("node/express/fallback").answerUnhandled(error, request, response, settings.env);
      request.app = response.app = outerApp;
      next(error);
    });
  }

  Object.assign(app, EventEmitter.prototype, { locals: Object.create(null), settings, listen, engine: () => app });
  defineSettings(defineRouting(app, stack), settings);
  refuseCalls(app, "app", "param path render");
  refuseUses(app, "app", "request response router");
  return app;
}

/** @type {(request: any, response: any) => void} */
function extend(request, response) {
  Object.setPrototypeOf(request, require("node/express/request").Request.prototype).res = response;
  Object.setPrototypeOf(response, require("node/express/response").Response.prototype).locals = Object.create(null);
}

/** @type {(app: any, settings: Record<string, unknown>) => void} */
function defineSettings(app, settings) {
  const addGetRoute = app.get;
  /** @type {(name: string, value: unknown) => object} */
  function set(name, value) {
    if (value && UNSIMULATED_SETTINGS.includes(name)) host.unsupported(`app.set("${name}")`);
    settings[name] = value;
    return app;
  }
  /** @type {Record<string, (name: string, ...rest: unknown[]) => unknown>} */
  const methods = {
    set,
    get: (name, ...handlers) => (handlers.length === 0 ? settings[name] : addGetRoute(name, ...handlers)),
    enable: (name) => set(name, true),
    disable: (name) => set(name, false),
    enabled: (name) => Boolean(settings[name]),
    disabled: (name) => !settings[name],
  };
  Object.assign(app, methods);
}

/** @type {(this: Function, ...args: any[]) => object} Its callback also hears of a port that is taken. */
function listen(...args) {
  const server = new (require("node/http/server").Server)(this);
  const callback = args.at(-1);
  if (typeof callback === "function") {
    server.once("error", callback).once("listening", () => server.off("error", callback));
  }
  return server.listen(...args);
}

const parsers = () => require("node/express/body-parsers");

module.exports = Object.assign(express, { Router });
defineLazy(express, {
  json: () => parsers().json,
  raw: () => parsers().raw,
  static: () => require("node/express/files").serveFolder,
  text: () => parsers().text,
  urlencoded: () => parsers().urlencoded,
});
refuseCalls(express, "express", "Route");
refuseUses(express, "express", "application request response");
