// A stand-in for jQuery 3's AJAX and ready callbacks. Any other use stops the run and is named.
const host = require("host");

/** Names that the engine or the console looks for on any object. */
const PROBED_NAMES = ["then", "toJSON"];

/** @returns {object} `object`, but reading a member that it lacks stops the run. */
function refusingTheRest(object, owner) {
  return new Proxy(object, {
    get(target, key, receiver) {
      if (key in target || typeof key === "symbol" || PROBED_NAMES.includes(key)) return Reflect.get(target, key, receiver);
      return host.unsupported(`jQuery's ${owner}.${key}`);
    },
  });
}

function jQuery(subject) {
  host.notice("stand-in", "jQuery");
  const selection = refusingTheRest({ ready }, "$(…)");
  return typeof subject === "function" ? selection.ready(subject) : selection;
}

/** jQuery calls back from a zero-delay timer, which it sets once the document is parsed. */
function ready(callback) {
  const setTimer = () => {
    host.schedule({ api: "$.ready", detail: "", callback }, "timer", 0, () => host.call(callback, globalThis.document, [$]));
  };
  if (host.dom.readyState() === "loading") globalThis.document.addEventListener("DOMContentLoaded", setTimer, { once: true });
  else setTimer();
  return this;
}

/** @param {string | object} urlOrSettings */
function ajax(urlOrSettings, settings = undefined) {
  return send("$.ajax", typeof urlOrSettings === "string" ? { ...settings, url: urlOrSettings } : urlOrSettings);
}

/** @returns {Function} A shorthand such as `$.get(url, data, success, dataType)`, where `data` may be left out. */
function shorthand(api, fixedSettings) {
  return (url, ...rest) => {
    const [data, success, dataType] = typeof rest[0] === "function" ? [undefined, ...rest] : rest;
    return send(api, { data, success, dataType, ...fixedSettings, ...(typeof url === "string" ? { url } : url) });
  };
}

function send(api, settings) {
  host.notice("stand-in", "jQuery");
  return require("browser/jquery-ajax").send(api, settings ?? {});
}

Object.assign(jQuery, {
  ajax,
  get: shorthand("$.get", { type: "GET" }),
  getJSON: shorthand("$.getJSON", { type: "GET", dataType: "json" }),
  post: shorthand("$.post", { type: "POST" }),
});

const $ = refusingTheRest(jQuery, "$");

module.exports = { $, jQuery: $ };
