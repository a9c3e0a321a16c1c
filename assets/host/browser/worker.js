// https://html.spec.whatwg.org/#dedicated-workers-and-the-worker-interface
const host = require("host");
const { launch, resolveScript } = require("browser/worker-launch");
const events = require("web/events");
const { defineInterface, inConstructor, inMethod, requireArguments } = require("web/idl");
const links = require("web/links");
const threads = require("web/threads");

const { ErrorEvent, EventTarget, LISTENERS_CHANGED, fire, messageEvent, pageMethods } = events;

class Worker extends EventTarget {
  #link;
  /** @type {number | undefined} */
  #thread;
  #start;
  #isTerminated = false;

  /** @param {unknown} scriptUrl @param {{ type?: string, name?: string }} [options] */
  constructor(scriptUrl, options = undefined) {
    const prefix = inConstructor("Worker");
    requireArguments(prefix, 1, arguments.length);
    super();
    const { link, thread, start } = launch(this, "Worker", resolveScript(scriptUrl, prefix), options);
    this.#link = link;
    this.#thread = thread;
    this.#start = start;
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
    if (this.#thread !== undefined) threads.terminate(this.#thread);
  }

  [pageMethods.label]() {
    return "worker";
  }

  [LISTENERS_CHANGED]() {
    const shown = { label: "worker", callback: events.firstListener(this, "message") };
    links.listen(this.#link, shown, (/** @type {string} */ name, /** @type {any} */ contents) => {
      if (this.#isTerminated) return;
      if (name === "message") fire(this, messageEvent(contents));
      if (name === "error") this.#report(contents.data);
    });
  }

  /** @param {{ message: string }} report */
  #report(report) {
    const event = () => new ErrorEvent("error", { ...report, cancelable: true, error: null });
    if (!fire(this, event()) || !fire(globalThis, event())) return;
    if (host.threadId > 0) require("worker/scope").passOn(report);
    else host.write("stderr", `${report.message}\n`);
  }
}

defineInterface(Worker);
events.defineHandlers(Worker.prototype, ["message", "messageerror", "error"]);

module.exports = { Worker };
