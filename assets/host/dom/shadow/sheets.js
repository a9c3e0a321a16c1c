// Gives the core each style sheet in its scoped form. The program still reads the text that it wrote.
const host = require("host");
const { withdrawSheets } = require("dom/idle-sheets");
const registry = require("dom/registry");
const { scopeSheet } = require("dom/shadow/scoped-css");

const { dom } = host;
/** @type {typeof import("host").dom} */
const drawn = registry.drawn;
const { ELEMENT, TEXT, isConnected } = registry;

/** @type {Map<number, number>} A `<style>` that is drawn inside a `<link>` or another `<style>`, and speaks for it. */
const deputies = new Map();

/** @type {(id: number, root: number | null) => void} For a `<style>` or a `<link>`, given its shadow root. */
function drawSheet(id, root) {
  const isLink = dom.tag(id) === "link";
  const isLinkedSheet = isLink && dom.matches(id, "[rel~=stylesheet i]");
  const css = isLinkedSheet ? dom.sheetText(id) : isLink ? "" : dom.text(id);
  if (isLink && !isLinkedSheet && !deputies.has(id)) return;
  for (const child of drawn.children(id)) drawn.detach(child);
  // The core ranks sheets by age, so those that follow a link need a deputy too.
  const style = isLink || deputies.size > 0 ? deputyOf(id) : id;
  drawn.insert(style, drawn.create(TEXT, scopeSheet(css, root)), null);
  if (isLink) drawn.setAttribute(id, "rel", null);
  if (isLink || !isConnected(id)) withdrawSheets(id);
}

/** @type {(id: number) => number} */
function deputyOf(id) {
  const deputy = deputies.get(id) ?? drawn.create(ELEMENT, "style");
  deputies.set(id, deputy);
  for (const child of drawn.children(deputy)) drawn.detach(child);
  drawn.setAttribute(deputy, "media", dom.attribute(id, "media"));
  drawn.insert(id, deputy, null);
  return deputy;
}

module.exports = { drawSheet };
