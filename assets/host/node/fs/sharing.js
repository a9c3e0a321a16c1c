// Each thread has its own copy of the files. Once there are workers, every change is published for the others.
const host = require("host");

/** By absolute path. @type {Map<string, object> | undefined} */
let entries;
/** While there is nobody to tell. @type {Set<string> | undefined} */
let untold = new Set();

const sharing = {
  /** Takes in what other threads have changed. @type {(() => void) | undefined} */
  catchUp: undefined,

  /** @param {Map<string, object>} all As every thread begins with them. */
  attach(all) {
    entries = all;
    if (host.threadId > 0) sharing.begin();
  },

  /** @param {string} absolute */
  noteChange(absolute) {
    if (entries && untold) untold.add(absolute);
    else if (entries) host.publish(absolute, require("web/structured-clone").pack([absolute, entries.get(absolute)], [], "").parcel);
  },

  begin() {
    const earlier = untold ?? [];
    untold = undefined;
    for (const absolute of earlier) sharing.noteChange(absolute);
    sharing.catchUp = takeIn;
  },
};

function takeIn() {
  if (!entries) return;
  for (const parcel of host.takePublished()) {
    const [absolute, entry] = require("web/structured-clone").unpack(parcel, []);
    // An open descriptor holds on to the entry.
    if (entry) entries.set(absolute, Object.assign(entries.get(absolute) ?? {}, entry));
    else entries.delete(absolute);
  }
}

module.exports = sharing;
