// https://html.spec.whatwg.org/#broadcasting-to-other-browsing-contexts, within one program.
const host = require("host");
const bulletin = require("web/bulletin");
const { EventTarget, LISTENERS_CHANGED, defineHandlers, fire, firstListener, messageEvent } = require("web/events");
const { IN_BROWSER, INSPECT, defineInterface, domError, inConstructor, inMethod, requireArguments, show } = require("web/idl");
const links = require("web/links");
const { deliver, nodePort, packMessage } = require("web/message-channel");

/** This thread's, by the link on which other threads reach each. @type {Map<number, BroadcastChannel>} */
const openChannels = new Map();

class BroadcastChannel extends EventTarget {
  #name;
  #link = host.openLink();

  constructor(name) {
    requireArguments(inConstructor("BroadcastChannel"), 1, arguments.length);
    super();
    this.#name = `${name}`;
    openChannels.set(this.#link, this);
    nodePort?.open(this, this.#name);
    if (nodePort) this.ref();
    this[LISTENERS_CHANGED]();
    bulletin.post("channel", this.#link, this.#name);
  }

  get name() {
    return this.#name;
  }

  postMessage(message) {
    const prefix = inMethod("BroadcastChannel", "postMessage");
    requireArguments(prefix, 1, arguments.length);
    if (!openChannels.has(this.#link)) {
      throw domError("InvalidStateError", IN_BROWSER ? `${prefix}Channel is closed` : "BroadcastChannel is closed.");
    }
    const { data } = packMessage(message, undefined, prefix);
    for (const [link, name] of bulletin.read("channel")) {
      if (link === this.#link || name !== this.#name) continue;
      if (openChannels.has(link)) openChannels.get(link).#receive(packMessage(data, undefined, prefix));
      else links.send(links.otherEnd(link), "message", data);
    }
  }

  close() {
    openChannels.delete(this.#link);
    bulletin.post("channel", this.#link, undefined);
    nodePort?.close(this);
  }

  [LISTENERS_CHANGED]() {
    const shown = { label: this.#name, callback: firstListener(this, "message"), list: nodePort?.listOf(this) };
    links.listen(this.#link, shown, (_, contents) => this.#read(contents));
  }

  [INSPECT](depth) {
    return show("BroadcastChannel", { name: this.#name, active: openChannels.has(this.#link) }, depth);
  }

  #receive(contents) {
    deliver(this, this.#name, () => this.#read(contents));
  }

  #read({ data }) {
    const origin = IN_BROWSER ? require("web/network").ORIGIN : "";
    if (openChannels.has(this.#link)) fire(this, messageEvent({ data, origin }));
  }
}

defineInterface(BroadcastChannel);
defineHandlers(BroadcastChannel.prototype, ["message", "messageerror"]);
if (nodePort) Object.assign(BroadcastChannel.prototype, nodePort.refMethods);

exports.BroadcastChannel = BroadcastChannel;
