// The entries behind `location` and `history`, which all belong to the one page.
// https://html.spec.whatwg.org/#navigation-and-session-history
const host = require("host");
const { Event, defineEvent, fire } = require("web/events");
const { PAGE_URL, setBaseUrl } = require("web/network");

/** A traversal is a round trip to the browser's process, which a zero-delay timer beats. */
const TRAVERSAL_MS = 5;

const HashChangeEvent = defineEvent("HashChangeEvent", Event, { oldURL: "", newURL: "" });
const PopStateEvent = defineEvent("PopStateEvent", Event, { state: null });

/** @typedef {{ url: object, state: unknown }} Entry `url` is from `host.parseUrl`. */

/** @type {Entry[]} */
const entries = [{ url: host.parseUrl(PAGE_URL, undefined), state: null }];
let position = 0;
/** The program's copy of the current entry's state, so that changing it leaves the entry as it was. */
let state = null;

const currentUrl = () => entries[position].url;
const withoutFragment = (url) => url.href.split("#")[0];

function moveTo(index) {
  position = index;
  const entry = entries[index];
  state = entry.state === null ? null : require("web/structured-clone").structuredClone(entry.state);
  setBaseUrl(entry.url.href);
}

/**
 * Makes `entry` the current one, with no event.
 * @param {Entry} entry
 * @param {"push" | "replace"} handling A push drops the entries ahead.
 */
function commit(entry, handling) {
  if (handling === "push") entries.splice(position + 1, Infinity, entry);
  else entries[position] = entry;
  moveTo(handling === "push" ? position + 1 : position);
}

/** Whether going to `url` only moves within the page. */
function isFragment(url) {
  return url.href.startsWith(`${withoutFragment(currentUrl())}#`);
}

/** @param {"push" | "replace"} handling */
function goToFragment(url, handling) {
  const oldUrl = currentUrl();
  commit({ url, state: null }, url.href === oldUrl.href ? "replace" : handling);
  scrollToFragment(url.hash.slice(1));
  announce(oldUrl);
}

function scrollToFragment(fragment) {
  const [id] = host.dom.select(host.dom.root, "[id]").filter((each) => encodeURI(host.dom.attribute(each, "id")) === fragment);
  if (id !== undefined) require("dom/geometry").members.scrollIntoView(id);
  else if (fragment === "" || fragment === "top") require("dom/geometry").scrollTo(0, 0);
}

/** @param {string} api For the card. */
function traverse(delta, api) {
  host.schedule({ api, detail: "popstate" }, "dom", TRAVERSAL_MS, () => {
    if (!(position + delta in entries)) return;
    const oldUrl = currentUrl();
    moveTo(position + delta);
    announce(oldUrl);
  });
}

/** `popstate` fires at once, and `hashchange` in a task. */
function announce(oldUrl) {
  const url = currentUrl();
  fire(globalThis, new PopStateEvent("popstate", { state }));
  if (url.href === oldUrl.href || withoutFragment(url) !== withoutFragment(oldUrl)) return;
  host.schedule({ api: "hashchange", detail: url.hash }, "dom", 0, () => {
    fire(globalThis, new HashChangeEvent("hashchange", { oldURL: oldUrl.href, newURL: url.href }));
  });
}

module.exports = {
  HashChangeEvent,
  PopStateEvent,
  commit,
  currentState: () => state,
  currentUrl,
  entryCount: () => entries.length,
  goToFragment,
  isFragment,
  traverse,
};
