// https://html.spec.whatwg.org/#the-location-interface. The page can't be left, so only the fragment may change.
const host = require("host");
const { INSPECT, defineInterface, pick, show } = require("web/idl");
const { ORIGIN } = require("web/network");

const PARTS = ["href", "origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash"];

let current = host.parseUrl(`${ORIGIN}/`, undefined);

class Location {
  assign(url) {
    navigate(`${url}`, "location.assign");
  }
  replace(url) {
    navigate(`${url}`, "location.replace");
  }
  reload() {
    host.unsupported("location.reload");
  }
  toString() {
    return current.href;
  }

  [INSPECT](depth) {
    return show("Location", pick(current, PARTS), depth);
  }
}

defineInterface(Location);

for (const part of PARTS) {
  Object.defineProperty(Location.prototype, part, {
    get: () => current[part],
    set(value) {
      if (part === "hash") navigate(`${value}`.replace(/^#?/, "#"), "location.hash");
      else if (part === "href") navigate(`${value}`, "location.href = …");
      else host.unsupported(`location.${part} = …`);
    },
    enumerable: true,
  });
}

/** @param {string} api What to name if `url` leads away from the page. */
function navigate(url, api) {
  const next = host.parseUrl(url, current.href);
  const staysOnPage = next?.href.startsWith(`${ORIGIN}/#`);
  if (!staysOnPage) host.unsupported(api);
  const change = { oldURL: current.href, newURL: next.href };
  const hasChanged = next.hash !== current.hash;
  current = next;
  if (!hasChanged) return;
  host.schedule({ api: "hashchange", detail: next.hash }, "dom", 0, () => {
    const { Event, defineEvent, fire } = require("web/events");
    const HashChangeEvent = defineEvent("HashChangeEvent", Event, { oldURL: "", newURL: "" });
    fire(globalThis, new HashChangeEvent("hashchange", change));
  });
}

const location = new Location();

module.exports = {
  origin: ORIGIN,
  isSecureContext: true,
  get location() {
    return location;
  },
  set location(url) {
    location.href = url;
  },
};
