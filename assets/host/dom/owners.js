// Follows which document each tree belongs to. Only in the page's are elements upgraded, and images loaded.
const { dom } = require("host");
const { watchers } = require("dom/mutations");
const registry = require("dom/registry");

const { TEMPLATES, documentFor, isElement, ownerOf, owners, shadowIncludingElements, steps, wrapperIfAny } = registry;

/** @type {(root: number, owner: number) => void} */
function setOwner(root, owner) {
  if (owner === dom.root) owners.delete(root);
  else owners.set(root, owner);
}

/** @type {(root: number, from: number, to: number) => void} https://dom.spec.whatwg.org/#concept-node-adopt */
function announceAdoption(root, from, to) {
  // Nothing in a template is waiting to hear.
  if (from === to || from === TEMPLATES) return;
  for (const id of shadowIncludingElements(root)) {
    wrapperIfAny(id)?.[steps.adopted]?.();
    watchers.reactions?.adopted(id, documentFor(from), documentFor(to));
  }
  if (to === dom.root && isElement(root)) require("dom/page").wakeElements(root);
}

watchers.owners = {
  /** @type {(root: number, context: number) => void} A new tree belongs where `context` does. */
  made(root, context) {
    const owner = ownerOf(context);
    setOwner(root, owner);
    if (owner === dom.root) watchers.reactions?.queueUpgrades(root);
  },
  /** @type {(parent: number, added: number[], removed: number[]) => void} */
  spliced(parent, added, removed) {
    const owner = ownerOf(parent);
    for (const id of removed) setOwner(id, owner);
    for (const id of added) {
      const from = owners.get(id) ?? dom.root;
      owners.delete(id);
      announceAdoption(id, from, owner);
    }
  },
  /** @type {(root: number, document: number) => void} */
  adopt(root, document) {
    const from = ownerOf(root);
    setOwner(root, document);
    announceAdoption(root, from, document);
    watchers.reactions?.run();
  },
};
