// `document.write`, approximated by parsing what is written as a fragment.
const host = require("host");
const { clear, document } = require("dom/document");
const mutations = require("dom/mutations");
const { idOf, tagOf } = require("dom/registry");

const { dom } = host;
const START_TAG = /<(?!(?:area|br|col|hr|img|input|link|meta|source|wbr)\b)[a-z]/gi;
const END_TAG = /<\/[a-z]/gi;

/** What was written since the tags last balanced, and its nodes. A later write may still close them. */
let unfinished = null;
let isOpen = false;
/** What a script in the head writes goes before this, the first of the body's own nodes. */
let bodyStart;

function write(markup) {
  if (/<script/i.test(markup)) host.unsupported("Document.write(<script>)");
  const script = dom.currentScript();
  if (!isOpen) open();
  const unparsedBody = dom.unparsedBody();
  const parent = unparsedBody ?? (script === null || tagOf(dom.parent(script)) === "head" ? bodyId() : dom.parent(script));
  if (unparsedBody !== null && bodyStart === undefined) bodyStart = dom.firstChild(unparsedBody);
  if (unfinished && unfinished.script === script) {
    for (const id of unfinished.ids) mutations.remove(id);
    markup = unfinished.markup + markup;
  }
  const ids = mutations.parse(markup, tagOf(parent) ?? "body", parent);
  mutations.splice(parent, ids, unparsedBody === null ? null : bodyStart);
  const isBalanced = markup.match(START_TAG)?.length === markup.match(END_TAG)?.length && !/<[^>]*$/.test(markup);
  unfinished = isBalanced ? null : { script, markup, ids };
}

function bodyId() {
  return document.body ? idOf(document.body) : host.unsupported("Document.write (<head>)");
}

/** With no parser to write into, a browser starts a new page. */
function open() {
  if (dom.readyState() === "loading") return;
  clear();
  isOpen = true;
  unfinished = null;
}

function close() {
  isOpen = false;
}

module.exports = { close, open, write };
