// Fetches a worker's script, and starts its thread.
const host = require("host");
const { Event, fire } = require("web/events");
const { domError } = require("web/idl");
const links = require("web/links");
const network = require("web/network");
const threads = require("web/threads");

/** Fetching the script and making the thread both need the parent's loop. */
const START_MS = 10;

/** @typedef {Record<string, string>} Url */

/** @type {(url: Url) => boolean} */
const isLocal = ({ protocol }) => protocol === "blob:" || protocol === "data:";

/** @type {(scriptUrl: unknown, prefix: string) => Url} */
function resolveScript(scriptUrl, prefix) {
  const url = network.resolveUrl(`${scriptUrl}`);
  if (!url) throw domError("SyntaxError", `${prefix}'${scriptUrl}' is not a valid URL.`);
  if (isLocal(url) || url.origin === network.ORIGIN) return url;
  throw domError("SecurityError", `${prefix}Script at '${url.href}' cannot be accessed from origin '${network.ORIGIN}'.`);
}

/**
 * @param {object} worker It gets an `error` if there is no such script.
 * @param {"Worker" | "SharedWorker"} api
 * @param {Url} url
 * @param {{ type?: string, name?: string }} [options]
 * @returns {{ link: number, thread: number | undefined, start: number }} `start` is the task that will start it.
 */
function launch(worker, api, url, options) {
  const [link, script, isModule] = [host.openLink(), findScript(url), options?.type === "module"];
  const thread = script && threads.make(script.name, script.source, isModule, link);
  links.send(link, "", { name: `${options?.name ?? ""}`, url: url.href, isModule, isShared: api === "SharedWorker" });
  const start = host.schedule({ api, detail: script?.name ?? url.pathname }, "dom", START_MS, () => {
    if (thread === undefined) fire(worker, new Event("error"));
    else host.startWorker(thread, "");
  });
  return { link, thread, start };
}

/** @type {(url: Url) => { name: string, source?: string } | undefined} A file has no `source`. */
function findScript(url) {
  if (isLocal(url)) {
    const { fails, body } = require("web/local-urls").answer(url);
    return fails ? undefined : { name: url.protocol.slice(0, -1), source: body };
  }
  const { name, text } = host.fileAt(url.pathname);
  if (text === null) host.notice("missing-file", name);
  return text === null ? undefined : { name };
}

module.exports = { findScript, isLocal, launch, resolveScript };
