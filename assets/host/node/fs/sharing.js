// Each thread has its own copy of the files. Once there are workers, every change is posted for the others.
const host = require("host");

/** By absolute path. @type {Map<string, object> | undefined} */
let entries;
/** While there is nobody to tell. @type {Set<string> | undefined} */
let untold = new Set();

const sharing = {
  /** Takes in what other threads have changed, at one path or anywhere. @type {((absolute?: string) => void) | undefined} */
  catchUp: undefined,

  /** @param {Map<string, object>} all As every thread begins with them. */
  attach(all) {
    entries = all;
    if (host.threadId > 0) sharing.begin();
  },

  /** @param {string} absolute */
  noteChange(absolute) {
    if (entries && untold) untold.add(absolute);
    else if (entries) require("web/bulletin").post("file", absolute, entries.get(absolute));
  },

  begin() {
    const earlier = untold ?? [];
    untold = undefined;
    for (const absolute of earlier) sharing.noteChange(absolute);
    sharing.catchUp = takeIn;
  },
};

/** @param {string} [path] */
function takeIn(path) {
  if (!entries) return;
  for (const [absolute, entry] of require("web/bulletin").takeNews("file", path)) {
    // An open descriptor holds on to the entry.
    if (entry) entries.set(absolute, Object.assign(entries.get(absolute) ?? {}, entry));
    else entries.delete(absolute);
  }
}

module.exports = sharing;
