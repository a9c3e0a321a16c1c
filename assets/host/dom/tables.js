// The shortcuts that tables have for their rows and cells.
const { dom } = require("host");
const { liveCollection } = require("dom/collections");
const { HTMLElement } = require("dom/html-element");
const { domError } = require("dom/interfaces");
const mutations = require("dom/mutations");
const { reflect } = require("dom/reflection");
const { ELEMENT, findUpward, idOf, tagOf, wrap } = require("dom/registry");

class HTMLTableElement extends HTMLElement {
  get rows() {
    return liveCollection(() => rowIds(idOf(this)));
  }
  get tBodies() {
    return liveCollection(() => childrenTagged(idOf(this), "tbody"));
  }
  get tHead() {
    return wrap(childrenTagged(idOf(this), "thead")[0]);
  }
  get tFoot() {
    return wrap(childrenTagged(idOf(this), "tfoot")[0]);
  }
  createTHead() {
    return this.tHead ?? this.insertBefore(create("thead"), this.firstChild);
  }
  createTBody() {
    return this.appendChild(create("tbody"));
  }
  createTFoot() {
    return this.tFoot ?? this.appendChild(create("tfoot"));
  }
  insertRow(index = -1) {
    const rows = rowIds(idOf(this));
    const parent = rows.length > 0 ? dom.parent(rows.at(-1)) : idOf(this.tBodies[0] ?? this.createTBody());
    return insertAt("HTMLTableElement.insertRow", rows, index, "tr", parent);
  }
  deleteRow(index) {
    deleteAt("HTMLTableElement.deleteRow", rowIds(idOf(this)), index);
  }
}

class HTMLTableSectionElement extends HTMLElement {
  get rows() {
    return liveCollection(() => childrenTagged(idOf(this), "tr"));
  }
  insertRow(index = -1) {
    return insertAt("HTMLTableSectionElement.insertRow", childrenTagged(idOf(this), "tr"), index, "tr", idOf(this));
  }
  deleteRow(index) {
    deleteAt("HTMLTableSectionElement.deleteRow", childrenTagged(idOf(this), "tr"), index);
  }
}

class HTMLTableRowElement extends HTMLElement {
  get cells() {
    return liveCollection(() => cellIds(idOf(this)));
  }
  get rowIndex() {
    const table = findUpward(idOf(this), (id) => tagOf(id) === "table");
    return table === null ? -1 : rowIds(table).indexOf(idOf(this));
  }
  get sectionRowIndex() {
    return childrenTagged(dom.parent(idOf(this)), "tr").indexOf(idOf(this));
  }
  insertCell(index = -1) {
    return insertAt("HTMLTableRowElement.insertCell", cellIds(idOf(this)), index, "td", idOf(this));
  }
  deleteCell(index) {
    deleteAt("HTMLTableRowElement.deleteCell", cellIds(idOf(this)), index);
  }
}

class HTMLTableCellElement extends HTMLElement {
  get cellIndex() {
    return cellIds(dom.parent(idOf(this))).indexOf(idOf(this));
  }
}

reflect(HTMLTableCellElement, { integers: { colSpan: 1, rowSpan: 1 } });

const create = (tag) => wrap(dom.create(ELEMENT, tag));
const cellIds = (row) => childrenTagged(row, "td", "th");

function childrenTagged(parent, ...tags) {
  return parent === null ? [] : dom.children(parent).filter((id) => tags.includes(tagOf(id)));
}

function rowIds(table) {
  const parts = [
    ...childrenTagged(table, "thead"),
    ...childrenTagged(table, "tbody", "tr"),
    ...childrenTagged(table, "tfoot"),
  ];
  return parts.flatMap((id) => (tagOf(id) === "tr" ? [id] : childrenTagged(id, "tr")));
}

/** Makes an element before `siblings[index]`, or at the end of `parent`. */
function insertAt(operation, siblings, index, tag, parent) {
  checkIndex(operation, index, siblings.length);
  const before = siblings[index] ?? null;
  const id = dom.create(ELEMENT, tag);
  mutations.splice(before === null ? parent : dom.parent(before), [id], before);
  return wrap(id);
}

function deleteAt(operation, siblings, index) {
  checkIndex(operation, index, siblings.length - 1);
  if (siblings.length > 0) mutations.remove(siblings.at(index));
}

function checkIndex(operation, index, highest) {
  if (index >= -1 && index <= highest) return;
  throw domError("IndexSizeError", operation, `The index provided (${index}) is outside the range [-1, ${highest}].`);
}

module.exports = { HTMLTableCellElement, HTMLTableElement, HTMLTableRowElement, HTMLTableSectionElement };
