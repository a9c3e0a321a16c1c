// The nodes that are neither elements nor the document.
const { dom } = require("host");
const { include, textOrEmpty } = require("dom/interfaces");
const { ChildNode, FindsById, ParentNode } = require("dom/mixins");
const mutations = require("dom/mutations");
const { Node } = require("dom/node");
const { TEXT, COMMENT, DOCTYPE, FRAGMENT, INTERNAL, idOf, wrap } = require("dom/registry");

class CharacterData extends Node {
  get data() {
    return dom.data(idOf(this));
  }
  set data(value) {
    mutations.setData(idOf(this), textOrEmpty(value));
  }
  get length() {
    return this.data.length;
  }
  substringData(offset, count) {
    return this.data.slice(offset, offset + count);
  }
  appendData(text) {
    this.data += text;
  }
  insertData(offset, text) {
    this.replaceData(offset, 0, text);
  }
  deleteData(offset, count) {
    this.replaceData(offset, count, "");
  }
  replaceData(offset, count, text) {
    this.data = this.data.slice(0, offset) + text + this.data.slice(offset + count);
  }
}

class Text extends CharacterData {
  constructor(data = "", id = undefined) {
    super(INTERNAL, data === INTERNAL ? id : dom.create(TEXT, `${data}`));
  }

  get assignedSlot() {
    return require("dom/shadow/shadow-root").members.assignedSlot(idOf(this));
  }
  get wholeText() {
    let node = this;
    while (node.previousSibling instanceof Text) node = node.previousSibling;
    let text = "";
    for (; node instanceof Text; node = node.nextSibling) text += node.data;
    return text;
  }

  splitText(offset) {
    const rest = wrap(dom.create(TEXT, this.data.slice(offset)));
    this.data = this.data.slice(0, offset);
    this.after(rest);
    return rest;
  }
}

class Comment extends CharacterData {
  constructor(data = "", id = undefined) {
    super(INTERNAL, data === INTERNAL ? id : dom.create(COMMENT, `${data}`));
  }
}

class DocumentFragment extends Node {
  constructor(token = undefined, id = undefined) {
    super(INTERNAL, token === INTERNAL ? id : dom.create(FRAGMENT, ""));
  }
}

class DocumentType extends Node {
  get name() {
    return "html";
  }
}

include(CharacterData, ChildNode);
include(DocumentFragment, ParentNode);
include(DocumentFragment, FindsById);

module.exports = {
  CharacterData,
  Comment,
  DocumentFragment,
  DocumentType,
  Text,
  classesByType: { [TEXT]: Text, [COMMENT]: Comment, [DOCTYPE]: DocumentType, [FRAGMENT]: DocumentFragment },
};
