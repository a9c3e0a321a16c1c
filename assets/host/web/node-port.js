// What Node.js adds to MessagePort: emitter-style listeners, which get the data rather than the event, and a hold on the process.
const host = require("host");
const { EventTarget, firstListener, hasListeners, listenerCount } = require("web/events");
const { INSPECT, show } = require("web/idl");

/** @type {Map<object, { list: number, label: string, isClosed?: boolean, isListening?: boolean, hold?: number }>} */
const handles = new Map();

/** A referenced port stands among the APIs, and keeps Node.js from exiting. */
function setReferenced(port, isReferenced) {
  const handle = handles.get(port);
  if (isReferenced && !handle.isClosed && handle.hold === undefined) {
    const listener = firstListener(port, "message");
    handle.hold = host.watch({ api: port.constructor.name, detail: `message · ${handle.label}`, callback: adapted.get(listener) ?? listener });
    host.keepAlive(handle.hold, true);
  } else if (!isReferenced && handle.hold !== undefined) {
    host.cancel(handle.hold);
    handle.hold = undefined;
  }
}

const refMethods = {
  ref() {
    setReferenced(this, true);
    return this;
  },
  unref() {
    setReferenced(this, false);
    return this;
  },
};

/** @type {Map<Function, (event: Event) => void>} One adapter for each listener, so that `off` finds it. */
const adapters = new Map();
/** @type {Map<Function, Function>} The other way round. */
const adapted = new Map();

function adapterFor(listener) {
  if (!adapters.has(listener)) {
    adapters.set(listener, function (event) {
      listener.call(this, event.type === "close" ? event : event.data);
    });
    adapted.set(adapters.get(listener), listener);
  }
  return adapters.get(listener);
}

const methods = {
  addEventListener(type, listener, options = undefined) {
    EventTarget.prototype.addEventListener.call(this, type, listener, options);
    if (type === "message") this.start();
  },
  on(type, listener) {
    this.addEventListener(type, adapterFor(listener));
    return this;
  },
  once(type, listener) {
    this.addEventListener(type, adapterFor(listener), { once: true });
    return this;
  },
  off(type, listener) {
    this.removeEventListener(type, adapterFor(listener));
    return this;
  },
  removeAllListeners(type = "message") {
    for (const adapter of adapters.values()) this.removeEventListener(type, adapter);
    return this;
  },
  listenerCount(type) {
    return listenerCount(this, type);
  },
  hasRef() {
    return handles.get(this).hold !== undefined;
  },
  /** Less the fields in which Node.js keeps its listeners. */
  [INSPECT](depth) {
    return show("MessagePort [EventTarget]", { active: !handles.get(this).isClosed, refed: this.hasRef() }, depth);
  },
};

module.exports = {
  refMethods,
  /** @param {typeof MessagePort} MessagePort */
  addNodeMethods(MessagePort) {
    Object.assign(MessagePort.prototype, methods, refMethods, { addListener: methods.on, removeListener: methods.off });
  },
  open(port, label) {
    handles.set(port, { list: host.openPort(), label });
  },
  /** @returns {boolean} Whether it was open. */
  close(port) {
    const wasOpen = !handles.get(port).isClosed;
    handles.get(port).isClosed = true;
    setReferenced(port, false);
    return wasOpen;
  },
  /** The first listener for messages references a port, and the last to go lets it go. */
  noteListeners(port) {
    const handle = handles.get(port);
    const isListening = hasListeners(port, "message");
    if (isListening !== Boolean(handle.isListening)) setReferenced(port, (handle.isListening = isListening));
  },
  unadapted: (listener) => adapted.get(listener),
  listOf: (port) => handles.get(port).list,
};
