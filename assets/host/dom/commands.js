// https://w3c.github.io/editing/docs/execCommand/: only what a "Copy" button needs. Nothing can read the clipboard back.
const host = require("host");
const { Event, fire } = require("web/events");
const pointer = require("dom/pointer");
const { wrap } = require("dom/registry");

/** How long after a click or a key Chromium lets a page use the clipboard. */
const ACTIVATION_MS = 5000;

/** @type {(id: number, name: unknown) => boolean} */
function execCommand(id, name) {
  const command = `${name}`.toLowerCase();
  const { activeElement } = wrap(id);
  if (command === "paste") return false;
  if (command === "selectall") {
    activeElement?.select?.();
    return true;
  }
  if (command !== "copy") host.unsupported(`Document.execCommand("${name}")`);
  if (host.time() - pointer.lastActionMs > ACTIVATION_MS) return false;
  const event = new Event("copy", { bubbles: true, cancelable: true, composed: true });
  fire(activeElement ?? wrap(id), Object.assign(event, { clipboardData: host.standIn("ClipboardEvent.clipboardData") }));
  return true;
}

module.exports = { members: { execCommand } };
