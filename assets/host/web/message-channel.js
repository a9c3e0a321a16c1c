// https://html.spec.whatwg.org/#channel-messaging
const host = require("host");
const { Event, EventTarget, MessageEvent, defineHandlers, fire } = require("web/events");
const { IN_BROWSER, INTERNAL, defineInterface, inMethod, isObject, requireArguments, requireInternal } = require("web/idl");

/** Node.js delivers messages in the poll phase. */
const MESSAGE_SOURCE = IN_BROWSER ? "message" : "io";

/** @type {(port1: MessagePort, port2: MessagePort) => void} */
let entangle;

class MessagePort extends EventTarget {
  #label;
  #peer = null;
  #isClosed = false;
  /** The messages that came before the port was started; null from then on. */
  #backlog = [];

  static {
    entangle = (port1, port2) => {
      port1.#peer = port2;
      port2.#peer = port1;
    };
  }

  constructor(key = undefined, label = undefined) {
    requireInternal("MessagePort", key);
    super();
    this.#label = label;
  }

  postMessage(message, options = undefined) {
    const prefix = inMethod("MessagePort", "postMessage");
    requireArguments(prefix, 1, arguments.length);
    const contents = packMessage(message, options, prefix);
    this.#peer?.#receive(contents);
  }

  start() {
    const backlog = this.#backlog ?? [];
    this.#backlog = null;
    for (const contents of backlog) this.#receive(contents);
  }

  close() {
    if (this.#isClosed) return;
    const peer = this.#peer;
    this.#isClosed = true;
    this.#peer = null;
    if (peer) peer.#peer = null;
    if (IN_BROWSER || !peer) return;
    for (const port of [this, peer]) {
      host.schedule({ api: "close", detail: port.#label }, MESSAGE_SOURCE, 0, () => fire(port, new Event("close")));
    }
  }

  #receive(contents) {
    if (this.#backlog) {
      this.#backlog.push(contents);
      return;
    }
    host.schedule({ api: "postMessage", detail: this.#label, callback: this.onmessage ?? undefined }, MESSAGE_SOURCE, 0, () => {
      if (!this.#isClosed) fire(this, new MessageEvent("message", contents));
    });
  }
}

defineInterface(MessagePort);
defineHandlers(MessagePort.prototype, ["message", "messageerror"]);
startWhenHandled();
if (!IN_BROWSER) require("web/node-port").addNodeMethods(MessagePort);

/** Setting `onmessage` starts a port; in the browser, `addEventListener` doesn't. */
function startWhenHandled() {
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(handler) {
      set.call(this, handler);
      this.start();
    },
  });
}

class MessageChannel {
  #port1 = new MessagePort(INTERNAL, "port1");
  #port2 = new MessagePort(INTERNAL, "port2");

  constructor() {
    entangle(this.#port1, this.#port2);
  }

  get port1() {
    return this.#port1;
  }
  get port2() {
    return this.#port2;
  }
}

defineInterface(MessageChannel);

/**
 * Copies a message as it is now.
 * @param {unknown} message
 * @param {object[] | { transfer?: object[] } | undefined} options
 * @param {string} prefix How an error's message begins.
 * @returns {{ data: unknown, ports?: readonly MessagePort[] }}
 */
function packMessage(message, options, prefix) {
  const transfer = Array.isArray(options) ? options : options?.transfer;
  const needsNoCopy = !transfer && !isObject(message) && typeof message !== "symbol";
  if (needsNoCopy) return { data: message ?? null };
  return require("web/structured-clone").cloneMessage(message, transfer, prefix);
}

module.exports = { MESSAGE_SOURCE, MessageChannel, MessagePort, packMessage };
