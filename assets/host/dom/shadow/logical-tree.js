// The core knows no shadow trees, and draws the one tree that it has. So once a page has a shadow root, each node
// gets a copy, off the page. The copies stand as the program has arranged them, and answer whatever it asks of the
// tree, while `flat-tree.js` arranges the nodes themselves as they are drawn. A tree with no copy is still both.
const host = require("host");
const { withdrawSheets } = require("dom/idle-sheets");
const { COMMENT, DOCTYPE, DOCUMENT, ELEMENT, FRAGMENT, findUpward } = require("dom/registry");

const { dom } = host;
/** @type {typeof import("host").dom} */
const drawn = require("dom/registry").drawn;

/** @type {Map<number, number>} */
const copies = new Map();
/** @type {Map<number | null, number>} */
const originals = new Map();

/** @type {(id: number) => number} Copies the node's whole tree, if that has not been done. */
function copyOf(id) {
  if (!copies.has(id)) copyTree(findUpward(id, (/** @type {number} */ each) => drawn.parent(each) === null, drawn.parent));
  return /** @type {number} */ (copies.get(id));
}

/** @type {(root: number) => void} */
function copyTree(root) {
  const copy = copyNode(root);
  if (drawn.firstChild(copy) !== null) withdrawSheets(copy);
}

/** @type {(id: number) => number} */
function copyNode(id) {
  const type = drawn.type(id);
  if (type !== ELEMENT) {
    return fill(id, drawn.create(type === DOCUMENT ? FRAGMENT : type === DOCTYPE ? COMMENT : type, drawn.data(id)));
  }
  const copy = drawn.create(ELEMENT, drawn.tag(id));
  for (const name of drawn.attributeNames(id)) drawn.setAttribute(copy, name, drawn.attribute(id, name));
  const content = drawn.templateContent(id);
  if (content !== null) {
    withdrawSheets(fill(content, /** @type {number} */ (drawn.templateContent(copy))));
    withdrawSheets(content);
  }
  return fill(id, copy);
}

/** @type {(id: number, copy: number) => number} A template's content may have had a copy before the template. */
function fill(id, copy) {
  for (const child of dom.children(id)) drawn.insert(copy, copies.get(child) ?? copyNode(child), null);
  copies.set(id, copy);
  originals.set(copy, id);
  return copy;
}

const asked = (/** @type {number} */ id) => copies.get(id) ?? id;
const told = (/** @type {number} */ id) => originals.get(id) ?? id;
/** The document's copy is a fragment, so its element is not the root. */
const forCopies = (/** @type {string} */ selector) => selector.replaceAll(":root", ":is(html)");

for (const name of /** @type {const} */ (["parent", "firstChild", "lastChild", "next", "previous"])) {
  const step = drawn[name];
  dom[name] = (id) => {
    const found = step(asked(id));
    return originals.get(found) ?? found;
  };
}

/** @type {Partial<typeof import("host").dom>} */
const readers = {
  children: (id) => drawn.children(asked(id)).map(told),
  childElements: (id) => drawn.childElements(asked(id)).map(told),
  // A sum, so that it does not fall back to an earlier value when the copy is made.
  childVersion: (id) => drawn.childVersion(id) + drawn.childVersion(asked(id)),
  attribute: (id, name) => drawn.attribute(asked(id), name),
  attributeNames: (id) => drawn.attributeNames(asked(id)),
  text: (id) => drawn.text(asked(id)),
  html: (id, isOuter) => drawn.html(asked(id), isOuter),
  matches: (id, selector) => drawn.matches(asked(id), forCopies(selector)),
  select: (id, selector) => drawn.select(asked(id), forCopies(selector))?.map(told) ?? null,
};
Object.assign(dom, readers);

module.exports = { copies, copyOf };
