// https://html.spec.whatwg.org/#the-location-interface. The page can't be left, so only the fragment may change.
const host = require("host");
const { currentUrl, goToFragment, isFragment } = require("browser/session-history");
const { INSPECT, defineInterface, pick, show } = require("web/idl");
const { ORIGIN } = require("web/network");

const PARTS = ["href", "origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash"];

class Location {
  assign(url) {
    navigate(`${url}`, "location.assign");
  }
  replace(url) {
    navigate(`${url}`, "location.replace", "replace");
  }
  reload() {
    host.unsupported("location.reload");
  }
  toString() {
    return currentUrl().href;
  }

  [INSPECT](depth) {
    return show("Location", pick(currentUrl(), PARTS), depth);
  }
}

defineInterface(Location);

for (const part of PARTS) {
  Object.defineProperty(Location.prototype, part, {
    get: () => currentUrl()[part],
    set(value) {
      if (part === "hash") setHash(`${value}`);
      else if (part === "href") navigate(`${value}`, "location.href = …");
      else host.unsupported(`location.${part} = …`);
    },
    enumerable: true,
  });
}

/**
 * @param {string} api What to name if `url` leads away from the page.
 * @param {"push" | "replace"} [handling]
 */
function navigate(url, api, handling = "push") {
  const next = host.parseUrl(url, currentUrl().href);
  if (!next || !isFragment(next)) host.unsupported(api);
  goToFragment(next, handling);
}

function setHash(text) {
  const next = host.parseUrl(text.replace(/^#?/, "#"), currentUrl().href);
  if (next.hash !== currentUrl().hash) goToFragment(next, "push");
}

const location = new Location();

module.exports = {
  Location,
  origin: ORIGIN,
  isSecureContext: true,
  get location() {
    return location;
  },
  set location(url) {
    location.href = url;
  },
};
