// https://html.spec.whatwg.org/#dedicated-workers-and-the-worker-interface
const host = require("host");
const events = require("web/events");
const { defineInterface, domError, inConstructor, inMethod, requireArguments } = require("web/idl");
const links = require("web/links");
const network = require("web/network");

const { ErrorEvent, Event, EventTarget, LISTENERS_CHANGED, MessageEvent, fire, pageMethods } = events;

/** Fetching the script and making the thread both need the parent's loop. */
const START_MS = 10;

class Worker extends EventTarget {
  #link = host.openLink();
  /** @type {number | undefined} */
  #thread;
  #start;
  #isTerminated = false;

  /** @param {unknown} scriptUrl @param {{ type?: string, name?: string }} [options] */
  constructor(scriptUrl, options = undefined) {
    const prefix = inConstructor("Worker");
    requireArguments(prefix, 1, arguments.length);
    super();
    const url = network.resolveUrl(`${scriptUrl}`);
    if (!url) throw domError("SyntaxError", `${prefix}'${scriptUrl}' is not a valid URL.`);
    const script = findScript(url, prefix);
    const thread = script && host.makeWorker(script.name, script.source, options?.type === "module", links.otherEnd(this.#link));
    this.#thread = thread;
    links.send(this.#link, "", { name: `${options?.name ?? ""}`, url: url.href });
    this.#start = host.schedule({ api: "Worker", detail: script?.name ?? url.pathname }, "dom", START_MS, () => {
      if (thread === undefined) fire(this, new Event("error"));
      else host.startWorker(thread, "");
    });
    this[LISTENERS_CHANGED]();
  }

  /** @param {unknown} message @param {unknown} [options] */
  postMessage(message, options = undefined) {
    const prefix = inMethod("Worker", "postMessage");
    requireArguments(prefix, 1, arguments.length);
    if (!this.#isTerminated) links.send(this.#link, "message", message, options, prefix);
  }

  terminate() {
    this.#isTerminated = true;
    host.cancel(this.#start);
    if (this.#thread !== undefined) host.terminate(this.#thread);
  }

  [pageMethods.label]() {
    return "worker";
  }

  [LISTENERS_CHANGED]() {
    const shown = { label: "worker", callback: events.firstListener(this, "message") };
    links.listen(this.#link, shown, (/** @type {string} */ name, /** @type {any} */ contents) => {
      if (this.#isTerminated) return;
      if (name === "message") fire(this, new MessageEvent("message", contents));
      if (name === "error") this.#report(contents.data);
    });
  }

  /** @param {{ message: string }} report */
  #report(report) {
    const event = () => new ErrorEvent("error", { ...report, cancelable: true, error: null });
    if (fire(this, event()) && fire(globalThis, event())) host.write("stderr", `${report.message}\n`);
  }
}

defineInterface(Worker);
events.defineHandlers(Worker.prototype, ["message", "messageerror", "error"]);

/** @type {(url: Record<string, string>, prefix: string) => { name: string, source?: string } | undefined} */
function findScript(url, prefix) {
  if (url.protocol === "blob:" || url.protocol === "data:") {
    const { fails, body } = require("web/local-urls").answer(url);
    return fails ? undefined : { name: url.protocol.slice(0, -1), source: body };
  }
  if (url.origin !== network.ORIGIN) {
    throw domError("SecurityError", `${prefix}Script at '${url.href}' cannot be accessed from origin '${network.ORIGIN}'.`);
  }
  const { name, text } = host.fileAt(url.pathname);
  if (text === null) host.notice("missing-file", name);
  return text === null ? undefined : { name };
}

module.exports = { Worker };
