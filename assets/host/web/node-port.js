// What Node.js adds to MessagePort: emitter-style listeners, which get the data rather than the event.
const { EventTarget } = require("web/events");

/** @type {Map<Function, (event: Event) => void>} One adapter for each listener, so that `off` finds it. */
const adapters = new Map();

function adapterFor(listener) {
  if (!adapters.has(listener)) {
    adapters.set(listener, function (event) {
      listener.call(this, event.data);
    });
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
  // A simulated port never holds the process open, so these have nothing to change.
  ref() {},
  unref() {},
};

/** @param {typeof MessagePort} MessagePort */
exports.addNodeMethods = (MessagePort) => {
  Object.assign(MessagePort.prototype, methods, { addListener: methods.on, removeListener: methods.off });
};
