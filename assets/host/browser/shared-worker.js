// https://html.spec.whatwg.org/#shared-workers-and-the-sharedworker-interface. There is only one page to share it.
const host = require("host");
const { launch, resolveScript } = require("browser/worker-launch");
const { EventTarget, defineHandlers } = require("web/events");
const { defineInterface, inConstructor, requireArguments } = require("web/idl");
const links = require("web/links");
const { MessageChannel } = require("web/message-channel");

/** The link to each that is running, by URL and name. @type {Map<string, number>} */
const running = new Map();

class SharedWorker extends EventTarget {
  #port;

  /** @param {unknown} scriptUrl @param {string | { type?: string, name?: string }} [nameOrOptions] */
  constructor(scriptUrl, nameOrOptions = undefined) {
    const prefix = inConstructor("SharedWorker");
    requireArguments(prefix, 1, arguments.length);
    super();
    const options = typeof nameOrOptions === "string" ? { name: nameOrOptions } : nameOrOptions;
    const url = resolveScript(scriptUrl, prefix);
    const key = `${url.href} ${options?.name ?? ""}`;
    const link = running.get(key) ?? start(this, key, url, options);
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    links.send(link, "connect", "", [port2]);
  }

  get port() {
    return this.#port;
  }
}

defineInterface(SharedWorker);
defineHandlers(SharedWorker.prototype, ["error"]);

/** @type {(worker: SharedWorker, key: string, url: Record<string, string>, options: object | undefined) => number} */
function start(worker, key, url, options) {
  const { link, thread } = launch(worker, "SharedWorker", url, options);
  if (thread !== undefined) running.set(key, link);
  links.listen(link, { label: "shared worker" }, (/** @type {string} */ name, /** @type {{ data: any }} */ { data }) => {
    // Chromium keeps its console apart from the page's, so what it prints is no part of the page's output.
    if (name === "") running.delete(key);
    else host.write("stderr", name === "error" ? `${data.message}\n` : data);
  });
  return link;
}

module.exports = { SharedWorker };
