// A worker's global scope: https://html.spec.whatwg.org/#the-global-scope
const host = require("host");
const events = require("web/events");
const { domError, inMethod, requireArguments } = require("web/idl");
const links = require("web/links");

const { addEventListener, removeEventListener, dispatchEvent } = events.EventTarget.prototype;

let parentLink = 0;
let url = "";
let isModule = false;
let isShared = false;
let isClosing = false;

/** @param {number} link */
function start(link) {
  parentLink = link;
  ({ name: scope.name, url, isModule, isShared } = links.take(link).data);
  require("web/network").setBaseUrl(url);
  require("web/error-events").fireAtGlobal(passOn);
  if (isShared) becomeShared();
}

function becomeShared() {
  for (const name of ["DedicatedWorkerGlobalScope", "onmessage", "onmessageerror", "postMessage"]) {
    Reflect.deleteProperty(globalThis, name);
  }
  events.defineHandlers(globalThis, ["connect"], globalThis);
  Object.defineProperty(globalThis, Symbol.toStringTag, { value: "SharedWorkerGlobalScope" });
  Object.assign(globalThis, { SharedWorkerGlobalScope: scopeInterface("SharedWorkerGlobalScope") });
  host.on("print", (_, text) => links.send(parentLink, "console", text));
}

/** @param {object} report Of an error that nothing here has dealt with. */
function passOn(report) {
  links.send(parentLink, "error", report);
}

/** @param {string} name Scripts use it to tell where they run. */
function scopeInterface(name) {
  return Object.defineProperties(() => {}, {
    name: { value: name },
    [Symbol.hasInstance]: { value: (/** @type {unknown} */ value) => value === globalThis },
  });
}

function close() {
  isClosing = true;
  require("web/threads").release(host.threadId);
}

/** Messages wait until the script has run. */
function enableMessages() {
  const listen = () => {
    const shown = { label: "self", callback: events.firstListener(globalThis, isShared ? "connect" : "message") };
    links.listen(parentLink, shown, (/** @type {string} */ _, /** @type {any} */ contents) => {
      const connection = isShared && new events.MessageEvent("connect", { ...contents, source: contents.ports[0] });
      events.fire(globalThis, connection || events.messageEvent(contents));
    });
  };
  Object.defineProperty(globalThis, events.LISTENERS_CHANGED, { value: listen });
  listen();
}

/** @param {unknown} message @param {unknown} [options] */
function postMessage(message, options = undefined) {
  const prefix = inMethod("DedicatedWorkerGlobalScope", "postMessage");
  requireArguments(prefix, 1, arguments.length);
  links.send(parentLink, "message", message, options, prefix);
}

/** @param {unknown[]} scriptUrls */
function importScripts(...scriptUrls) {
  const prefix = inMethod("WorkerGlobalScope", "importScripts");
  if (isModule) throw new TypeError(`${prefix}Module scripts don't support importScripts().`);
  const { findScript, isLocal } = require("browser/worker-launch");
  const network = require("web/network");
  for (const scriptUrl of scriptUrls) {
    const target = network.resolveUrl(`${scriptUrl}`);
    if (!target) throw domError("SyntaxError", `${prefix}The URL '${scriptUrl}' is invalid.`);
    if (!isLocal(target) && target.origin !== network.ORIGIN) host.unsupported(`importScripts("${scriptUrl}")`);
    const script = findScript(target);
    if (!script) throw domError("NetworkError", `${prefix}The script at '${target.href}' failed to load.`);
    host.runScript(script.source ?? host.fileAt(target.pathname).text, script.name);
  }
}

const scope = {
  start,
  enableMessages,
  isClosing: () => isClosing,
  passOn,
  WorkerGlobalScope: scopeInterface("WorkerGlobalScope"),
  DedicatedWorkerGlobalScope: scopeInterface("DedicatedWorkerGlobalScope"),
  crossOriginIsolated: false,
  isSecureContext: true,
  name: "",
  get origin() {
    return scope.location.origin;
  },
  get location() {
    return new (require("web/url").URL)(url);
  },
  postMessage,
  importScripts,
  close,
  reportError: host.report,
  addEventListener,
  removeEventListener,
  dispatchEvent,
};
events.defineHandlers(scope, ["message", "messageerror", "error", "unhandledrejection", "rejectionhandled"], globalThis);

module.exports = scope;
