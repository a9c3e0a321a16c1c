// https://html.spec.whatwg.org/#the-history-interface
const host = require("host");
const session = require("browser/session-history");
const { INSPECT, INTERNAL, defineInterface, domError, inMethod, pick, requireArguments, requireInternal, show } =
  require("web/idl");
const { ORIGIN } = require("web/network");
const { cloneMessage } = require("web/structured-clone");

class History {
  scrollRestoration = "auto";

  constructor(key = undefined) {
    requireInternal("History", key);
  }

  get length() {
    return session.entryCount();
  }
  get state() {
    return session.currentState();
  }

  pushState(state, _title, url = null) {
    this.#add("push", arguments.length, state, url);
  }
  replaceState(state, _title, url = null) {
    this.#add("replace", arguments.length, state, url);
  }
  back() {
    session.traverse(-1, "history.back");
  }
  forward() {
    session.traverse(1, "history.forward");
  }
  go(delta = 0) {
    // Going nowhere reloads the page.
    if ((delta | 0) === 0) host.unsupported("history.go(0)");
    session.traverse(delta | 0, "history.go");
  }

  /** @param {"push" | "replace"} handling */
  #add(handling, argumentCount, state, address) {
    const prefix = inMethod("History", `${handling}State`);
    requireArguments(prefix, 2, argumentCount);
    const copy = cloneMessage(state, [], prefix).data;
    const current = session.currentUrl();
    const url = address === null || address === "" ? current : host.parseUrl(`${address}`, current.href);
    if (url?.origin !== ORIGIN) {
      const subject = `A history state object with URL '${url?.href ?? address}'`;
      const place = `a document with origin '${ORIGIN}' and URL '${current.href}'`;
      throw domError("SecurityError", `${prefix}${subject} cannot be created in ${place}.`);
    }
    session.commit({ url, state: copy ?? null }, handling);
  }

  [INSPECT](depth) {
    return show("History", pick(this, ["length", "scrollRestoration", "state"]), depth);
  }
}

defineInterface(History);

const history = new History(INTERNAL);

module.exports = {
  History,
  // A `var` of this name can't replace it.
  get history() {
    return history;
  },
};
