// A dedicated worker's global scope: https://html.spec.whatwg.org/#the-global-scope
const host = require("host");
const events = require("web/events");
const { domError, inMethod, requireArguments } = require("web/idl");
const links = require("web/links");

const { addEventListener, removeEventListener, dispatchEvent } = events.EventTarget.prototype;

let parentLink = 0;
let url = "";
let isClosing = false;

/** @param {number} link */
function start(link) {
  parentLink = link;
  ({ name: scope.name, url } = links.take(link).data);
  if (url.startsWith("http")) require("web/network").setBaseUrl(url);
  require("web/error-events").fireAtGlobal((/** @type {object} */ report) => links.send(link, "error", report));
}

/** Messages wait until the script has run. */
function enableMessages() {
  const listen = () => {
    const shown = { label: "self", callback: events.firstListener(globalThis, "message") };
    links.listen(parentLink, shown, (/** @type {string} */ _, /** @type {object} */ contents) => {
      events.fire(globalThis, new events.MessageEvent("message", contents));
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
  const network = require("web/network");
  for (const scriptUrl of scriptUrls) {
    const { origin, pathname, href } = network.resolveUrl(`${scriptUrl}`) ?? {};
    if (origin !== network.ORIGIN) host.unsupported(`importScripts("${scriptUrl}")`);
    const { name, text } = host.fileAt(pathname);
    if (text === null) {
      host.notice("missing-file", name);
      throw domError("NetworkError", `${inMethod("WorkerGlobalScope", "importScripts")}The script at '${href}' failed to load.`);
    }
    host.runScript(text, name);
  }
}

const scope = {
  start,
  enableMessages,
  isClosing: () => isClosing,
  name: "",
  get location() {
    return new (require("web/url").URL)(url);
  },
  postMessage,
  importScripts,
  close: () => void (isClosing = true),
  reportError: host.report,
  addEventListener,
  removeEventListener,
  dispatchEvent,
};
events.defineHandlers(scope, ["message", "messageerror", "error", "unhandledrejection", "rejectionhandled"], globalThis);

module.exports = scope;
