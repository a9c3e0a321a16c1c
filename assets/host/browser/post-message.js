// https://html.spec.whatwg.org/#posting-messages, from the window to itself.
const host = require("host");
const { fire, messageEvent } = require("web/events");
const { domError, inMethod, isObject, requireArguments, requireWindow } = require("web/idl");
const { packMessage } = require("web/message-channel");
const { ORIGIN } = require("web/network");

/**
 * @param {unknown} message
 * @param {string | { targetOrigin?: string, transfer?: object[] }} [target]
 * @param {object[]} [transfer]
 */
function postMessage(message, target = undefined, transfer = undefined) {
  requireWindow(this);
  const prefix = inMethod("Window", "postMessage");
  requireArguments(prefix, 1, arguments.length);
  const options = isObject(target) ? target : { targetOrigin: target, transfer };
  const isForThisPage = matchesPage(`${options.targetOrigin ?? "/"}`, prefix);
  const contents = packMessage(message, options, prefix);
  if (!isForThisPage) return;
  host.schedule({ api: "postMessage", detail: "window" }, "window-message", 0, () => {
    fire(globalThis, messageEvent({ ...contents, origin: ORIGIN, source: globalThis }));
  });
}

function matchesPage(targetOrigin, prefix) {
  if (targetOrigin === "*" || targetOrigin === "/") return true;
  const url = host.parseUrl(targetOrigin, undefined);
  if (url) return url.origin === ORIGIN;
  throw domError("SyntaxError", `${prefix}Invalid target origin '${targetOrigin}' in a call to 'postMessage'.`);
}

exports.postMessage = postMessage;
