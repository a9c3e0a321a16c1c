// The window of a tab that nobody opened by script and that has no frames. Many of these names are ones
// that programs pick for their own variables, where `var` then meets the window's rules.
let name = "";
let status = "";

module.exports = {
  get name() {
    return name;
  },
  set name(value) {
    name = `${value}`;
  },
  get status() {
    return status;
  },
  set status(value) {
    status = `${value}`;
  },

  // Writes to these are ignored.
  get top() {
    return globalThis;
  },
  get closed() {
    return false;
  },
  get frameElement() {
    return null;
  },

  // A write replaces these.
  parent: globalThis,
  frames: globalThis,
  length: 0,
  opener: null,
  crossOriginIsolated: false,
  outerWidth: 800,
  outerHeight: 600,
  screenX: 0,
  screenY: 0,
  screenLeft: 0,
  screenTop: 0,

  // A page may not close such a tab, nor take the focus from it.
  close() {},
  focus() {},
  blur() {},
};
