// What a page does by itself: it names elements on the window, starts its markup's loads and announces
// its progress. This loads before the first script, so everything else is required only when needed.
const host = require("host");
const { Event, EventTarget, defineEvent, dispatch, fire, setStringTag } = require("web/events");
const { attributeSelector } = require("dom/interfaces");
const { selectInclusive, wrap, wrapperIfAny } = require("dom/registry");

const { dom } = host;
const ACTS_BY_ITSELF = "img[src], link[href], details[open], template[shadowrootmode]";
const COMMON_HANDLERS = "[onclick], [onchange], [oninput], [onsubmit], [onkeydown], [onkeyup], [onload], [onerror]";

const PageTransitionEvent = defineEvent("PageTransitionEvent", Event, { persisted: false });

let pendingLoads = 0;
let isLoadEventDelayed = false;
let isMarkupAwake = false;
/** When loading reached each stage; 0 until it has. */
const milestones = {
  domInteractive: 0,
  domContentLoadedEventStart: 0,
  domContentLoadedEventEnd: 0,
  domComplete: 0,
  loadEventStart: 0,
  loadEventEnd: 0,
};
const milestoneTime = () => Math.max(host.time(), 0.1);

class Window extends EventTarget {
  constructor() {
    super();
    throw new TypeError("Failed to construct 'Window': Illegal constructor");
  }
}

/** https://html.spec.whatwg.org/#named-access-on-the-window-object */
const namedElements = new Proxy(Object.create(EventTarget.prototype), {
  has: (target, key) => key in target || elementNamed(key) !== undefined,
  get: (target, key, receiver) =>
    key in target ? Reflect.get(target, key, receiver) : (wrap(elementNamed(key)) ?? undefined),
});

setStringTag(Window);
Object.setPrototypeOf(Window.prototype, namedElements);
Object.setPrototypeOf(globalThis, Window.prototype);

/** @returns {number | undefined} */
function elementNamed(key) {
  if (typeof key !== "string" || key === "") return undefined;
  const hasName = attributeSelector("name", key);
  return dom.select(dom.root, `${attributeSelector("id", key)}, form${hasName}, img${hasName}`)?.[0];
}

host.on("lifecycle", (stage) => {
  if (stage === "interactive") {
    milestones.domInteractive = milestoneTime();
    wakeElements(dom.root);
    isMarkupAwake = true;
    fireAtDocument("readystatechange");
  } else if (stage === "DOMContentLoaded") {
    milestones.domContentLoadedEventStart = milestoneTime();
    fireAtDocument("DOMContentLoaded", { bubbles: true });
    milestones.domContentLoadedEventEnd = milestoneTime();
    scheduleAutofocus();
  } else if (pendingLoads > 0) {
    isLoadEventDelayed = true;
  } else {
    finishLoading();
  }
});

/** A browser does this in its first frame, so the page's scripts still find the focus on the body. */
function scheduleAutofocus() {
  const [id] = dom.select(dom.root, "[autofocus]");
  if (id === undefined) return;
  host.schedule({ api: "autofocus", detail: require("dom/node").labelOf(id) }, "dom", 0, require("dom/focus").autofocus);
}

function fireAtDocument(type, init) {
  fire(wrap(dom.root), new Event(type, init));
}

function finishLoading() {
  isLoadEventDelayed = false;
  milestones.domComplete = milestoneTime();
  if (wrapperIfAny(dom.root)) fireAtDocument("readystatechange");
  milestones.loadEventStart = milestoneTime();
  dispatch(globalThis, new Event("load"), true, wrap(dom.root));
  milestones.loadEventEnd = milestoneTime();
  dispatch(globalThis, new PageTransitionEvent("pageshow", { bubbles: true, cancelable: true }), true, wrap(dom.root));
}

/** Makes the objects of the elements that act unasked, which starts their loads and shows their handlers. */
function wakeElements(root) {
  selectInclusive(root, `${ACTS_BY_ITSELF}, ${COMMON_HANDLERS}`).forEach((id) => wrap(id));
}

/**
 * Holds back the window's `load` event, unless it has already fired.
 * @returns {() => void} Lets it go.
 */
function delayLoadEvent() {
  pendingLoads++;
  return () => {
    if (--pendingLoads > 0 || !isLoadEventDelayed) return;
    host.schedule({ api: "load", detail: "window" }, "dom", 0, () => {
      if (pendingLoads === 0 && isLoadEventDelayed) finishLoading();
    });
  };
}

function readyState() {
  return isLoadEventDelayed ? "interactive" : dom.readyState();
}

const isParsing = () => !isMarkupAwake;

module.exports = { PageTransitionEvent, Window, delayLoadEvent, isParsing, milestones, readyState, wakeElements };
