// `innerText`: https://html.spec.whatwg.org/#rendered-text-collection-steps
const { dom } = require("host");
const { words } = require("dom/interfaces");
const { TEXT, drawn, isElement, tagOf } = require("dom/registry");

const styleOf = (id, name) => dom.computedValue(id, name, true);
const isInLine = (display) => display.startsWith("inline") || display === "table-cell" || display === "contents";

function renderedText(id) {
  if (styleOf(id, "display") === "none" || !dom.hasBox(id)) return dom.text(id);
  const writer = new TextWriter();
  writeChildren(writer, id);
  return writer.text;
}

function writeChildren(writer, parent) {
  const [transform, isPreformatted] = [styleOf(parent, "text-transform"), styleOf(parent, "white-space").startsWith("pre")];
  const isVisible = styleOf(parent, "visibility") === "visible";
  for (const id of dom.children(parent)) {
    // A host's child that no slot takes is not drawn.
    if (drawn.parent(id) === null) continue;
    if (isElement(id)) writeElement(writer, id);
    else if (isVisible && dom.type(id) === TEXT) writer.write(transformed(dom.data(id), transform, writer), isPreformatted);
  }
}

function transformed(text, transform, writer) {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  if (transform !== "capitalize") return text;
  const capitalize = (word, at) => (at === 0 && writer.isInWord ? word : word[0].toUpperCase() + word.slice(1));
  return text.replace(/[\p{L}\p{N}_][\p{L}\p{N}\p{M}_'’]*/gu, capitalize);
}

function writeElement(writer, id) {
  const tag = dom.tag(id);
  const display = tag === "option" ? "block" : styleOf(id, "display");
  if (display === "none" || tag === "textarea") return;
  if (tag === "br") return writer.separate("\n");
  const lineBreaks = tag === "p" ? 2 : isInLine(display) ? 0 : 1;
  writer.requireBreaks(lineBreaks);
  writeChildren(writer, id);
  writer.requireBreaks(lineBreaks);
  if (display === "table-cell" && findCellAfter(id)) writer.separate("\t");
}

function findCellAfter(cell) {
  let id = dom.next(cell);
  while (id !== null && tagOf(id) === null) id = dom.next(id);
  return id !== null;
}

/** Holds back spaces and line breaks until it knows that text follows them. */
class TextWriter {
  text = "";
  #owedBreaks = 0;
  #owesSpace = false;
  #isAtLineStart = true;

  get isInWord() {
    return !this.#isAtLineStart && !this.#owesSpace && /[\p{L}\p{N}_'’]/u.test(this.text.at(-1));
  }
  write(text, isPreformatted) {
    const collapsed = isPreformatted ? text : words(text).join(" ");
    if (!isPreformatted && /^[ \t\n\r]/.test(text)) this.#owesSpace = true;
    if (collapsed === "") return;
    const needsSpace = this.#owesSpace && !this.#isAtLineStart;
    this.#append(needsSpace ? ` ${collapsed}` : collapsed);
    this.#isAtLineStart = false;
    this.#owesSpace = !isPreformatted && /[ \t\n\r]$/.test(text);
  }
  /** Writes a character that swallows the spaces around it. */
  separate(character) {
    this.#append(character);
    this.#isAtLineStart = true;
  }
  requireBreaks(count) {
    this.#owedBreaks = Math.max(this.#owedBreaks, count);
    if (count > 0) this.#isAtLineStart = true;
  }
  #append(text) {
    this.text += this.text === "" ? text : "\n".repeat(this.#owedBreaks) + text;
    this.#owedBreaks = 0;
  }
}

module.exports = { renderedText };
