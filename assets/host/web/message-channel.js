// https://html.spec.whatwg.org/#channel-messaging
const host = require("host");
const { Event, EventTarget, LISTENERS_CHANGED, defineHandlers, fire, firstListener, hasListeners, messageEvent } =
  require("web/events");
const { IN_BROWSER, INTERNAL, defineInterface, inMethod, isObject, requireArguments, requireInternal } = require("web/idl");

/** Under Node.js, where a port has a list of messages of its own and can keep the process alive. */
const nodePort = IN_BROWSER ? undefined : require("web/node-port");

/** @type {(port1: MessagePort, port2: MessagePort) => void} */
let entangle;
/** @type {(link: number, label: string) => MessagePort} A port whose peer is in another thread. */
let portOn;
/** @type {(port: MessagePort) => number} Turns a port into the end of a link, for another thread to have. */
let giveAway;
/** @type {(port: MessagePort) => { data: unknown } | undefined} */
let takeWaiting;
let portCount = 0;

class MessagePort extends EventTarget {
  #label;
  /** In a browser each port is a task source of its own. */
  #source = ++portCount;
  #peer = null;
  /** In place of a peer, if that is in another thread. */
  #link;
  #isClosed = false;
  #isReading = false;
  /** Node.js goes on draining a port that one of its own listeners has closed. */
  #hasClosedItself = false;
  /** The messages that came before the port was started; null from then on. */
  #backlog = [];
  /** Under Node.js, those that came later, while it had no listener. */
  #inbox;

  static {
    entangle = (port1, port2) => {
      port1.#peer = port2;
      port2.#peer = port1;
    };
    portOn = (link, label) => {
      const port = new MessagePort(INTERNAL, label);
      port.#setLink(link);
      return port;
    };
    giveAway = (port) => {
      const [peer, link] = [port.#peer, port.#link ?? host.openLink()];
      const { otherEnd, send } = require("web/links");
      for (const { data, ports } of port.#backlog ?? []) send(otherEnd(link), "message", data, ports);
      [port.#peer, port.#isClosed] = [null, true];
      port.#setLink(undefined);
      nodePort?.close(port);
      if (peer) peer.#peer = null;
      peer?.#setLink(otherEnd(link));
      peer?.#listen();
      return link;
    };
    takeWaiting = (port) => {
      if (!port.#backlog) host.unsupported("receiveMessageOnPort on a port that has been started");
      const oldest = port.#backlog.shift() ?? (port.#link === undefined ? undefined : require("web/links").take(port.#link));
      return oldest?.name === "close" ? port.#closeHandle(null) : oldest;
    };
  }

  constructor(key = undefined, label = undefined) {
    requireInternal("MessagePort", key);
    super();
    this.#label = label;
    nodePort?.open(this, label);
  }

  postMessage(message, options = undefined) {
    const prefix = inMethod("MessagePort", "postMessage");
    requireArguments(prefix, 1, arguments.length);
    if (this.#link !== undefined) return require("web/links").send(this.#link, "message", message, options, prefix);
    const contents = packMessage(message, options, prefix);
    this.#peer?.#receive(contents);
  }

  start() {
    const backlog = this.#backlog ?? [];
    this.#backlog = null;
    for (const contents of backlog) this.#receive(contents);
    this.#listen();
  }

  [LISTENERS_CHANGED]() {
    nodePort?.noteListeners(this);
    this.#listen();
    if (hasListeners(this, "message")) this.#inbox?.resume();
  }

  /** Under Node.js the peer is closed when this thread ends. A worker's end tells its parent as much. */
  #setLink(link) {
    const isNoted = nodePort && host.threadId > 0 && this.#label !== "parentPort" && (link ?? this.#link) !== undefined;
    if (isNoted) require("web/bulletin").post("port", link ?? this.#link, link === undefined ? undefined : host.threadId);
    this.#link = link;
  }

  #listen() {
    if (this.#link === undefined || (this.#backlog && !(nodePort && hasListeners(this, "close")))) return;
    const shown = { label: this.#label, callback: listenerOf(this), list: nodePort?.listOf(this) };
    require("web/links").listen(this.#link, shown, (name, contents) => {
      if (name === "close") this.#hearClose();
      else if (this.#backlog) this.#backlog.push(contents);
      else this.#arrive(contents);
    });
  }

  close() {
    if (this.#isClosed) return;
    const peer = this.#peer;
    this.#isClosed = true;
    this.#hasClosedItself = this.#isReading && !IN_BROWSER;
    this.#peer = null;
    if (peer) peer.#peer = null;
    if (this.#link !== undefined && !IN_BROWSER) require("web/links").send(this.#link, "close", null);
    this.#setLink(undefined);
    if (IN_BROWSER) return;
    this.#closeHandle(peer);
  }

  /** The news waits behind messages that have not been read. */
  #hearClose() {
    if (this.#inbox?.isEmpty === false) this.#inbox.receive(null);
    else this.#closeHandle(null);
  }

  /** The peer hears of it only then, after the messages that are on their way. */
  #closeHandle(peer) {
    if (!nodePort.close(this)) return;
    host.schedule({ api: "close", detail: this.#label }, "close", 0, () => {
      const card = peer && { api: "close", detail: peer.#label };
      if (peer) host.schedule(card, "message", 0, () => peer.#hearClose(), nodePort.listOf(peer));
      fire(this, new Event("close"));
    });
  }

  #receive(contents) {
    if (this.#backlog) {
      this.#backlog.push(contents);
      return;
    }
    deliver(this, this.#label, () => this.#arrive(contents), this.#source);
  }

  #arrive(contents) {
    const isListening = () => hasListeners(this, "message");
    if (IN_BROWSER || (!this.#inbox && isListening())) return this.#read(contents);
    this.#inbox ??= new (require("node/worker/inbox").Inbox)({
      isListening,
      read: (oldest) => (oldest ? this.#read(oldest) : this.#closeHandle(null)),
      schedule: (run) => deliver(this, this.#label, run),
    });
    this.#inbox.receive(contents);
  }

  #read(contents) {
    this.#isReading = true;
    if (!this.#isClosed || this.#hasClosedItself) fire(this, messageEvent(contents));
    this.#isReading = false;
  }
}

function listenerOf(port) {
  const listener = firstListener(port, "message");
  return nodePort?.unadapted(listener) ?? listener;
}

defineInterface(MessagePort);
defineHandlers(MessagePort.prototype, ["message", "messageerror"]);
startWhenHandled();
nodePort?.addNodeMethods(MessagePort);

/** @type {(port: MessagePort | BroadcastChannel, label: string, run: () => void, source?: number) => void} */
function deliver(port, label, run, source = undefined) {
  const card = { api: "postMessage", detail: label, callback: listenerOf(port) };
  // It is the port that keeps Node.js alive, not its messages.
  host.keepAlive(host.schedule(card, "message", 0, run, IN_BROWSER ? source : nodePort.listOf(port)), false);
}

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
  if (needsNoCopy) return { data: message };
  return require("web/structured-clone").cloneMessage(message, transfer, prefix);
}

module.exports = { MessageChannel, MessagePort, deliver, giveAway, nodePort, packMessage, portOn, takeWaiting };
