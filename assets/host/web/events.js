// Event, EventTarget and `on…` handlers: https://dom.spec.whatwg.org/#events
const host = require("host");
const { checkReceivers } = require("web/idl");
const { ListenerList } = require("web/listener-list");

const IN_BROWSER = host.kind === "browser";
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** Methods that a target has if it is part of the page. */
const pageMethods = {
  /** `(event) => EventTarget | null`: the next stop on the way up. */
  parent: Symbol("parent"),
  /** `() => string`: the target's name on a card, such as `button#buy`. */
  label: Symbol("label"),
  /** `(click) => ((canceled: boolean) => void) | null`: begins a click's default action and returns its end. */
  activate: Symbol("activate"),
  /** `(type) => void`: stops the run if a real target would fire that event and this one never does. */
  checkEventType: Symbol("checkEventType"),
};

/** `(type) => void`: a method of ports and workers, called when it gains or loses a listener. */
const LISTENERS_CHANGED = Symbol("listenersChanged");

/** @typedef {import("./listener-list").Listener} Listener */

/** @type {(event: Event) => object | null} */
let stateOf;
/** @type {(target: EventTarget | undefined) => Map<string, ListenerList>} */
let listenersOf;
/** @type {Event | undefined} */
let currentEvent;

/**
 * An event's way through shadow trees, where what a listener sees depends on its place in the path.
 * @typedef {{ target: EventTarget | null, relatedTarget?: EventTarget | null }} Seen
 * @typedef {{ path: EventTarget[], seen: Seen[], seenAfter: Seen, visiblePath: (index: number) => EventTarget[] }} Route
 */

/** @type {((target: EventTarget, event: Event, state: object) => Route | null) | null} Set by the first shadow root. */
let routeOf = null;

class Event {
  #state;

  static {
    stateOf = (event) => (Object(event) === event && #state in event ? event.#state : null);
  }

  constructor(type, init = undefined) {
    if (arguments.length === 0) throw missingType("Event");
    this.#state = {
      type: `${type}`,
      bubbles: Boolean(init?.bubbles),
      cancelable: Boolean(init?.cancelable),
      composed: Boolean(init?.composed),
      timeStamp: host.time(),
      isTrusted: false,
      defaultPrevented: false,
      target: null,
      currentTarget: null,
      eventPhase: PHASES.NONE,
      path: null,
      visiblePath: null,
      stopped: false,
      stoppedImmediately: false,
      inPassiveListener: false,
    };
    host.show(this, { type: this.#state.type });
    // The one own property of a browser's event, and so all that `JSON.stringify` shows of it.
    if (IN_BROWSER) Object.defineProperty(this, "isTrusted", OWN_IS_TRUSTED);
  }

  get srcElement() {
    return this.#state.target;
  }
  get returnValue() {
    return !this.#state.defaultPrevented;
  }
  set returnValue(value) {
    if (!value) this.preventDefault();
  }
  get cancelBubble() {
    return this.#state.stopped;
  }
  set cancelBubble(value) {
    if (value) this.#state.stopped = true;
  }

  composedPath() {
    return this.#state.visiblePath?.() ?? this.#state.path?.slice() ?? [];
  }
  preventDefault() {
    const state = this.#state;
    if (state.cancelable && !state.inPassiveListener) state.defaultPrevented = true;
  }
  stopPropagation() {
    this.#state.stopped = true;
  }
  stopImmediatePropagation() {
    this.#state.stopped = this.#state.stoppedImmediately = true;
  }
  initEvent(type, bubbles = false, cancelable = false) {
    if (this.#state.path) return;
    const flags = { bubbles: Boolean(bubbles), cancelable: Boolean(cancelable), defaultPrevented: false };
    Object.assign(this.#state, { type: `${type}`, isTrusted: false }, flags);
  }

  [Symbol.for("nodejs.util.inspect.custom")](depth) {
    const { type, defaultPrevented, cancelable, timeStamp, isTrusted, target, detail } = this.#state;
    const shown = IN_BROWSER ? { type, isTrusted, target } : { type, defaultPrevented, cancelable, timeStamp };
    if (IN_BROWSER && this instanceof CustomEvent) shown.detail = detail;
    return `${this.constructor.name} ${host.inspect(shown, depth ?? 2)}`;
  }
}

Object.assign(Event, PHASES);
Object.assign(Event.prototype, PHASES);
exposeState(Event, ["type", "bubbles", "cancelable", "composed", "timeStamp", "isTrusted", "defaultPrevented"]);
exposeState(Event, ["target", "currentTarget", "eventPhase"]);
setStringTag(Event);
checkReceivers(Event);

const OWN_IS_TRUSTED = { ...Object.getOwnPropertyDescriptor(Event.prototype, "isTrusted"), configurable: false };

class EventTarget {
  #listeners;

  static {
    // The global object is not made by this constructor, so its listeners are kept here.
    const windowListeners = new Map();
    listenersOf = (target) => {
      if (isWindow(target)) return windowListeners;
      if (IN_BROWSER && !(#listeners in Object(target))) throw new TypeError("Illegal invocation");
      return (target.#listeners ??= new Map());
    };
  }

  addEventListener(type, callback, options = undefined) {
    checkListener("addEventListener", arguments.length, callback);
    const { capture, once, passive, signal } = Object(options) === options ? options : { capture: options };
    if (signal !== undefined && !require("web/abort").isSignal(signal)) throw notSignalError(signal);
    if (!callback || signal?.aborted || findListener(this, `${type}`, callback, Boolean(capture))) return;
    const listener = { callback, capture: Boolean(capture), once, passive };
    listenersFor(this, `${type}`).add(listener);
    showCard(this, type, listener, "addEventListener");
    if (signal) require("web/abort").whenAborted(signal, () => removeListener(this, `${type}`, listener));
  }

  removeEventListener(type, callback, options = undefined) {
    checkListener("removeEventListener", arguments.length, callback);
    const capture = Boolean(Object(options) === options ? options.capture : options);
    const listener = findListener(this, `${type}`, callback, capture);
    if (listener) removeListener(this, `${type}`, listener);
  }

  dispatchEvent(event) {
    const failed = "Failed to execute 'dispatchEvent' on 'EventTarget'";
    const state = stateOf(event);
    if (!state) throw new TypeError(`${failed}: parameter 1 is not of type 'Event'.`);
    if (state.path) {
      const { DOMException } = require("web/dom-exception");
      throw new DOMException(`${failed}: The event is already being dispatched.`, "InvalidStateError");
    }
    return dispatch(this ?? globalThis, event, false);
  }
}

setStringTag(EventTarget);

/**
 * https://dom.spec.whatwg.org/#concept-event-dispatch
 * @param {EventTarget} target
 * @param {Event} event
 * @param {boolean} isTrusted
 * @param {EventTarget} [shownTarget] What `event.target` reads: the document, for the window's `load`.
 * @returns {boolean} Whether the default action may go ahead.
 */
function dispatch(target, event, isTrusted, shownTarget = target) {
  const state = stateOf(event);
  const route = routeOf?.(target, event, state);
  const path = route?.path ?? [];
  if (!route) for (let stop = target; stop; stop = isWindow(stop) ? null : stop[pageMethods.parent]?.(event)) path.push(stop);
  state.isTrusted = isTrusted;
  state.target = shownTarget;
  host.show(event, { target: shownTarget });
  state.path = path;
  const endActivation = state.type === "click" ? target[pageMethods.activate]?.(event) : null;

  if (route) {
    follow(route, event, state);
  } else {
    for (let i = path.length - 1; i >= 0; i--) {
      invoke(path[i], event, state, i === 0 ? PHASES.AT_TARGET : PHASES.CAPTURING_PHASE, true);
    }
    for (let i = 0; i < (state.bubbles ? path.length : 1); i++) {
      invoke(path[i], event, state, i === 0 ? PHASES.AT_TARGET : PHASES.BUBBLING_PHASE, false);
    }
  }

  state.eventPhase = PHASES.NONE;
  state.currentTarget = state.path = null;
  state.stopped = state.stoppedImmediately = false;
  endActivation?.(state.defaultPrevented);
  return !state.defaultPrevented;
}

/** @param {Route} route Each host on it is a target too, even of an event that does not bubble. */
function follow({ path, seen, seenAfter, visiblePath }, event, state) {
  const see = (targets) => {
    if (targets.target !== state.target) host.show(event, { target: targets.target });
    Object.assign(state, targets);
  };
  const visit = (index, phase, capture) => {
    const isTarget = seen[index].target === path[index];
    if (!listenersOf(path[index]).has(state.type) || !(isTarget || capture || state.bubbles)) return;
    see(seen[index]);
    state.visiblePath = () => visiblePath(index);
    invoke(path[index], event, state, isTarget ? PHASES.AT_TARGET : phase, capture);
  };
  for (let i = path.length - 1; i >= 0; i--) visit(i, PHASES.CAPTURING_PHASE, true);
  for (let i = 0; i < path.length; i++) visit(i, PHASES.BUBBLING_PHASE, false);
  state.visiblePath = null;
  see(seenAfter);
}

/** Calls one stop's capturing listeners, or its other ones. */
function invoke(target, event, state, phase, capture) {
  const listeners = listenersOf(target).get(state.type);
  if (!listeners || state.stopped) return;
  state.currentTarget = target;
  state.eventPhase = phase;
  const outerEvent = currentEvent;
  currentEvent = event;
  // A copy, since listeners added from here on wait for the next event.
  const present = [...listeners.all];
  for (const listener of present) {
    if (listener.removed || listener.capture !== capture) continue;
    if (listener.once) removeListener(target, state.type, listener);
    state.inPassiveListener = listener.passive;
    callListener(listener, target, event);
    state.inPassiveListener = false;
    if (state.stoppedImmediately) break;
  }
  currentEvent = outerEvent;
}

/** @param {Listener} listener */
function callListener({ callback, isHandler }, target, event) {
  if (isHandler) callHandler(callback, target, event);
  else if (typeof callback === "function") callProgram(callback, target, [event]);
  else if (!IN_BROWSER) callProgram(awaitHandleEvent, callback, [event]);
  else if (typeof callback.handleEvent === "function") callProgram(callback.handleEvent, callback, [event]);
}

/** Node.js awaits a listener object's method, so even what it throws at once arrives as a rejection. */
async function awaitHandleEvent(event) {
  if (this.handleEvent) await this.handleEvent(event);
}

/** https://html.spec.whatwg.org/#the-event-handler-processing-algorithm */
function callHandler(handler, target, event) {
  if (isWindow(target) && event.type === "error" && event instanceof ErrorEvent) {
    const { message, filename, lineno, colno, error } = event;
    if (callProgram(handler, target, [message, filename, lineno, colno, error]) === true) event.preventDefault();
  } else if (callProgram(handler, target, [event]) === false && IN_BROWSER) {
    event.preventDefault();
  }
}

/** Node.js runs no microtasks between listeners, and rethrows a listener's error or rejection from the next tick. */
function callProgram(callback, thisArg, args) {
  if (IN_BROWSER) return host.call(callback, thisArg, args);
  const rethrow = (error) => host.nextTick(() => host.report(error), []);
  try {
    const result = Reflect.apply(callback, thisArg, args);
    if (typeof result?.then === "function") result.then(undefined, rethrow);
  } catch (error) {
    rethrow(error);
  }
}

function isWindow(target) {
  return target === globalThis || target === undefined;
}

/** @returns {ListenerList} The target's own list, which callers may add to. */
function listenersFor(target, type) {
  const table = listenersOf(target);
  if (!table.has(type)) table.set(type, new ListenerList());
  return table.get(type);
}

function findListener(target, type, callback, capture) {
  return listenersOf(target).get(type)?.find(callback, capture);
}

/** @param {Listener} listener */
function removeListener(target, type, listener) {
  if (listener.removed) return;
  listener.removed = true;
  listenersFor(target, type).delete(listener);
  if (listener.cardId !== undefined) host.cancel(listener.cardId);
  target?.[LISTENERS_CHANGED]?.(type);
}

/** Shows a listener among the APIs, in place of its earlier card, if its target is part of the page. */
function showCard(target, type, listener, api) {
  target?.[LISTENERS_CHANGED]?.(`${type}`);
  const label = isWindow(target) ? (host.threadId ? "self" : "window") : target[pageMethods.label]?.();
  if (label === undefined) return;
  target?.[pageMethods.checkEventType]?.(`${type}`);
  if (listener.cardId !== undefined) host.cancel(listener.cardId);
  const callback = typeof listener.callback === "function" ? listener.callback : listener.callback.handleEvent;
  listener.cardId = host.watch({ api, detail: `${type} · ${label}`, callback });
}

function checkListener(method, argumentCount, callback) {
  const failed = `Failed to execute '${method}' on 'EventTarget'`;
  if (argumentCount < 2) throw new TypeError(`${failed}: 2 arguments required, but only ${argumentCount} present.`);
  if (callback === null || callback === undefined || Object(callback) === callback) return;
  throw new TypeError(`${failed}: parameter 2 is not of type 'Object'.`);
}

function notSignalError(value) {
  if (!IN_BROWSER) {
    const primitive = value === null ? "null" : `type ${typeof value} (${host.inspect(value, 0)})`;
    const kind = Object(value) === value ? `an instance of ${value.constructor?.name}` : primitive;
    const message = `The "options.signal" property must be an instance of AbortSignal. Received ${kind}`;
    return Object.assign(new TypeError(message), { code: "ERR_INVALID_ARG_TYPE" });
  }
  return new TypeError(
    "Failed to execute 'addEventListener' on 'EventTarget': Failed to read the 'signal' property from " +
      "'AddEventListenerOptions': Failed to convert value to 'AbortSignal'.",
  );
}

function findHandler(target, type) {
  return listenersOf(target).get(type)?.handler;
}

/** @returns {Function | null} */
function getHandler(target, type) {
  return findHandler(target, type)?.callback ?? null;
}

/** Replacing a handler keeps its place among the listeners; clearing it gives the place up. */
function setHandler(target, type, callback) {
  let slot = findHandler(target, type);
  if (typeof callback !== "function") {
    if (slot) removeListener(target, type, slot);
    return;
  }
  if (!slot) listenersFor(target, type).add((slot = { callback, capture: false, isHandler: true }));
  slot.callback = callback;
  showCard(target, type, slot, `on${type}`);
}

/**
 * Gives `object` an `on…` property for each event type.
 * @param {object} object Usually a prototype.
 * @param {string[]} types
 * @param {EventTarget} [owner] Whose handlers they are, if not the receiver's.
 */
function defineHandlers(object, types, owner) {
  for (const type of types) {
    Object.defineProperty(object, `on${type}`, {
      get() {
        return getHandler(owner ?? this, type);
      },
      set(callback) {
        setHandler(owner ?? this, type, callback);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/**
 * Makes a subclass whose read-only fields come from the constructor's second argument.
 * @param {string} name
 * @param {typeof Event} Parent
 * @param {object} defaults
 */
function defineEvent(name, Parent, defaults) {
  const fields = Object.keys(defaults);
  const telling = ["key", "data", "message", "detail"].find((field) => field in defaults && name !== "UIEvent");
  class Subclass extends Parent {
    constructor(type, init = undefined) {
      if (arguments.length === 0) throw missingType(name);
      super(type, init);
      const state = stateOf(this);
      for (const field of fields) state[field] = init?.[field] === undefined ? defaults[field] : init[field];
      if (telling) host.show(this, { [telling]: state[telling] });
    }
  }
  Object.defineProperty(Subclass, "name", { value: name });
  exposeState(Subclass, fields);
  setStringTag(Subclass);
  return Subclass;
}

/** Unlike the constructor, it leaves `data` undefined if that is what was sent. */
function messageEvent(init) {
  const event = new MessageEvent("message", init);
  stateOf(event).data = init.data;
  return event;
}

function exposeState(Class, fields) {
  for (const field of fields) {
    Object.defineProperty(Class.prototype, field, {
      get() {
        return stateOf(this)?.[field];
      },
      enumerable: true,
      configurable: true,
    });
  }
}

function setStringTag(Class) {
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
}

function missingType(className) {
  return new TypeError(`Failed to construct '${className}': 1 argument required, but only 0 present.`);
}

const CustomEvent = defineEvent("CustomEvent", Event, { detail: null });
CustomEvent.prototype.initCustomEvent = function (type, bubbles, cancelable, detail = null) {
  this.initEvent(type, bubbles, cancelable);
  stateOf(this).detail = detail;
};

const ErrorEvent = defineEvent("ErrorEvent", Event, {
  message: "",
  filename: "",
  lineno: 0,
  colno: 0,
  error: undefined,
});

const MessageEvent = defineEvent("MessageEvent", Event, {
  data: null,
  origin: "",
  lastEventId: "",
  source: null,
  ports: Object.freeze([]),
});

module.exports = {
  Event,
  EventTarget,
  CustomEvent,
  ErrorEvent,
  MessageEvent,
  messageEvent,
  ProgressEvent: defineEvent("ProgressEvent", Event, { lengthComputable: false, loaded: 0, total: 0 }),
  PromiseRejectionEvent: defineEvent("PromiseRejectionEvent", Event, { promise: undefined, reason: undefined }),
  /** Dispatches as the runtime itself does, and returns whether the default action may go ahead. */
  fire: (target, event) => dispatch(target, event, true),
  /** Whether firing `type` at `target` itself would call anything. */
  hasListeners: (target, type) => listenersOf(target).get(type)?.all.size > 0,
  listenerCount: (target, type) => listenersOf(target).get(type)?.all.size ?? 0,
  firstListener: (target, type) => listenersOf(target).get(type)?.all.values().next().value?.callback,
  currentEvent: () => currentEvent,
  setRouter: (router) => (routeOf = router),
  dispatch,
  defineEvent,
  defineHandlers,
  setHandler,
  setStringTag,
  pageMethods,
  LISTENERS_CHANGED,
};
