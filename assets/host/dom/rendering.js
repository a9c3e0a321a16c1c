// What can be known of an element's appearance without laying the page out.
const host = require("host");
const { words } = require("dom/interfaces");
const { TEXT, findUpward, isConnected, isElement, tagOf } = require("dom/registry");

const { dom } = host;

const TAGS_BY_DISPLAY = {
  none: "head link meta script style template title",
  block:
    "address article aside blockquote body dd details dialog div dl dt fieldset figcaption figure footer form " +
    "h1 h2 h3 h4 h5 h6 header hr html legend main nav ol option p pre section summary ul",
  "inline-block": "button input meter progress select textarea",
  "list-item": "li",
  table: "table",
  "table-header-group": "thead",
  "table-row-group": "tbody",
  "table-footer-group": "tfoot",
  "table-row": "tr",
  "table-cell": "td th",
};

const displayByTag = new Map(
  Object.entries(TAGS_BY_DISPLAY).flatMap(([display, tags]) => words(tags).map((tag) => [tag, display])),
);

const declaredValue = (id, name, meaning) => require("dom/cascade").declaredValue(id, name, meaning);

/** As the Page panel draws it, by the rules that always apply. This is what a user can click or focus. */
function displayOf(id) {
  return dom.computedStyle(id).display || defaultDisplayOf(id);
}

/**
 * For a value that the program reads, so a rule that may or may not apply stops the run.
 * @param {(display: string) => unknown} [meaning] What matters about it.
 */
function exactDisplayOf(id, meaning = (display) => display) {
  const orDefault = (declared) => declared ?? defaultDisplayOf(id);
  return orDefault(declaredValue(id, "display", (declared) => meaning(orDefault(declared))));
}

function defaultDisplayOf(id) {
  const tag = dom.tag(id);
  const isClosedDialog = tag === "dialog" && dom.attribute(id, "open") === null;
  return isClosedDialog || dom.attribute(id, "hidden") !== null ? "none" : (displayByTag.get(tag) ?? "inline");
}

function isRendered(id) {
  return isConnected(id) && findUpward(id, (each) => isElement(each) && displayOf(each) === "none") === null;
}

const isNone = (display) => display === "none";
const isInLine = (display) => display.startsWith("inline") || display === "table-cell" || display === "contents";

/** As `isRendered`, for a value that the program reads. */
function hasBox(id) {
  return isConnected(id) && findUpward(id, (each) => isElement(each) && isNone(exactDisplayOf(each, isNone))) === null;
}

/** `innerText`: https://html.spec.whatwg.org/#rendered-text-collection-steps */
function renderedText(id) {
  if (!hasBox(id)) return dom.text(id);
  const writer = new TextWriter();
  writeChildren(writer, id, inheritedTextStyle(id));
  return writer.text;
}

/** @typedef {{ isPreformatted: boolean, transform: string }} TextStyle */

/** @returns {TextStyle} */
function inheritedTextStyle(id) {
  if (tagOf(id) === null) return { isPreformatted: false, transform: "none" };
  return textStyleOf(id, inheritedTextStyle(dom.parent(id)));
}

/** @param {TextStyle} outer The parent's. */
function textStyleOf(id, outer) {
  const tag = dom.tag(id);
  const keepsWhitespace = (value) => Boolean(value?.startsWith("pre"));
  const declared = declaredValue(id, "text-transform");
  // The browser's own style sheet keeps controls from inheriting it.
  const transform = declared ?? (/^(button|input|select|textarea)$/.test(tag) ? "none" : "inherit");
  return {
    isPreformatted:
      outer.isPreformatted || tag === "pre" || keepsWhitespace(declaredValue(id, "white-space", keepsWhitespace)),
    transform: transform === "inherit" || transform === "unset" ? outer.transform : transform,
  };
}

function writeChildren(writer, parent, style) {
  for (const id of dom.children(parent)) {
    if (dom.type(id) === TEXT) writer.write(transformed(dom.data(id), style.transform, writer), style.isPreformatted);
    else if (isElement(id)) writeElement(writer, id, style);
  }
}

function transformed(text, transform, writer) {
  if (transform.includes("var(")) host.unsupported("HTMLElement.innerText (text-transform: var(…))");
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  if (transform !== "capitalize") return text;
  const capitalize = (word, at) => (at === 0 && writer.isInWord ? word : word[0].toUpperCase() + word.slice(1));
  return text.replace(/[\p{L}\p{N}_][\p{L}\p{N}\p{M}_'’]*/gu, capitalize);
}

function writeElement(writer, id, outerStyle) {
  const display = exactDisplayOf(id, (each) => (isNone(each) ? null : isInLine(each)));
  const tag = dom.tag(id);
  if (display === "none" || tag === "textarea") return;
  if (tag === "br") return writer.separate("\n");
  const lineBreaks = tag === "p" ? 2 : isInLine(display) ? 0 : 1;
  writer.requireBreaks(lineBreaks);
  writeChildren(writer, id, textStyleOf(id, outerStyle));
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

/**
 * Known for a hidden element and for a plain box of a stated size in pixels.
 * @param {"offsetWidth" | "offsetHeight"} property
 */
function outerSize(id, property) {
  if (!hasBox(id)) return 0;
  const style = dom.computedStyle(id);
  const size = declaredValue(id, property === "offsetWidth" ? "width" : "height");
  const altersSize = (name) => /^(padding|border(?!-radius)|min-|max-|flex|transition|animation)/.test(name);
  const isUndeclared = (name) => declaredValue(id, name) === undefined;
  const isPlainBox =
    /^(div|span)$/.test(dom.tag(id)) &&
    exactDisplayOf(id) !== "inline" &&
    !Object.keys(style).some(altersSize) &&
    ["padding", "border", "min-width", "max-width", "min-height", "max-height"].every(isUndeclared);
  return isPlainBox && /^[\d.]+px$/.test(size)
    ? Math.round(Number.parseFloat(size))
    : host.unsupported(`HTMLElement.${property}`);
}

module.exports = { exactDisplayOf, isRendered, outerSize, renderedText };
