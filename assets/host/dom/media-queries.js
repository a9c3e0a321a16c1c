// `matchMedia` and `CSS.supports`. The viewport never changes during a run, so no list ever fires.
const host = require("host");
const { EventTarget, setStringTag } = require("web/events");

const { dom } = host;

class MediaQueryList extends EventTarget {
  onchange = null;
  /** @param {string} query */
  constructor(query) {
    super();
    [this.media, this.matches] = dom.matchMedia(query) ?? ["not all", false];
  }
  addListener() {}
  removeListener() {}
}
setStringTag(MediaQueryList);

const CSS = {
  /** @type {(condition: string, value?: string) => boolean} */
  supports: (condition, value) => dom.supports(value === undefined ? `(${condition})` : `(${condition}: ${value})`),
  escape: () => host.unsupported("CSS.escape"),
};

module.exports = { CSS, MediaQueryList, matchMedia: (/** @type {unknown} */ query) => new MediaQueryList(`${query}`) };
