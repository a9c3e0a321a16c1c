// `onclick="…"` attributes: https://html.spec.whatwg.org/#getting-the-current-value-of-the-event-handler
const host = require("host");
const { setHandler } = require("web/events");
const { BODY_FORWARDED_EVENTS, GLOBAL_EVENTS } = require("dom/event-types");
const { idOf, wrap } = require("dom/registry");

const { dom } = host;

/** Makes an element's handler follow its attribute, if that is the attribute of an event. */
function syncHandler(element, attribute) {
  const type = attribute.slice("on".length);
  const id = idOf(element);
  const isForwarded = dom.tag(id) === "body" && BODY_FORWARDED_EVENTS.includes(type);
  if (!isForwarded && !GLOBAL_EVENTS.includes(type) && type !== "focusin" && type !== "focusout") return;
  const code = dom.attribute(id, attribute);
  const parameters = isForwarded && type === "error" ? "event, source, lineno, colno, error" : "event";
  const handler = code === null ? null : lazyHandler(element, attribute, parameters, code);
  setHandler(isForwarded ? globalThis : element, type, handler);
}

/** Compiles on the first event, which is when a browser reports a syntax error. */
function lazyHandler(element, name, parameters, code) {
  let compiled;
  function handler(...args) {
    compiled ??= compile(element, `function (${parameters}) {${code}\n}`);
    return Reflect.apply(compiled, this, args);
  }
  return Object.defineProperty(handler, "name", { value: name });
}

/** The code sees the properties of its element, its form and the document as variables. */
function compile(element, source) {
  // By this name the repairs know that these objects are ours.
  const scopes = [0, 1, 2].map((index) => `with (__ls$scopes[${index}])`).join(" ");
  return host.runScript(`(__ls$scopes) => { ${scopes} return ${source}; }`)([wrap(dom.root), element.form ?? { __proto__: null }, element]);
}

exports.syncHandler = syncHandler;
