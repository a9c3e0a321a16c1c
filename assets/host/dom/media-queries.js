// `matchMedia`. The viewport never changes during a run, so no list ever fires.
const { dom } = require("host");
const { EventTarget, setStringTag } = require("web/events");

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

module.exports = { MediaQueryList, matchMedia: (/** @type {unknown} */ query) => new MediaQueryList(`${query}`) };
