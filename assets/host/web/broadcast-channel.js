// https://html.spec.whatwg.org/#broadcasting-to-other-browsing-contexts, within one page.
const host = require("host");
const { EventTarget, MessageEvent, defineHandlers, fire } = require("web/events");
const { IN_BROWSER, defineInterface, domError, inConstructor, inMethod, requireArguments } = require("web/idl");
const { deliver, nodePort, packMessage } = require("web/message-channel");

/** @type {Set<BroadcastChannel>} */
const openChannels = new Set();

class BroadcastChannel extends EventTarget {
  #name;

  constructor(name) {
    requireArguments(inConstructor("BroadcastChannel"), 1, arguments.length);
    if (host.threadId > 0) host.unsupported("BroadcastChannel in a worker");
    super();
    this.#name = `${name}`;
    openChannels.add(this);
    nodePort?.open(this, this.#name);
    if (nodePort) this.ref();
  }

  get name() {
    return this.#name;
  }

  postMessage(message) {
    const prefix = inMethod("BroadcastChannel", "postMessage");
    requireArguments(prefix, 1, arguments.length);
    if (!openChannels.has(this)) {
      throw domError("InvalidStateError", IN_BROWSER ? `${prefix}Channel is closed` : "BroadcastChannel is closed.");
    }
    const { data } = packMessage(message, undefined, prefix);
    for (const channel of openChannels) {
      if (channel !== this && channel.#name === this.#name) channel.#receive(packMessage(data, undefined, prefix));
    }
  }

  close() {
    openChannels.delete(this);
    nodePort?.close(this);
  }

  #receive({ data }) {
    const origin = IN_BROWSER ? require("web/network").ORIGIN : "";
    deliver(this, this.#name, () => {
      if (openChannels.has(this)) fire(this, new MessageEvent("message", { data, origin }));
    });
  }
}

defineInterface(BroadcastChannel);
defineHandlers(BroadcastChannel.prototype, ["message", "messageerror"]);
if (nodePort) Object.assign(BroadcastChannel.prototype, nodePort.refMethods);

exports.BroadcastChannel = BroadcastChannel;
