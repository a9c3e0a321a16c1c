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

function displayOf(id) {
  const declared = dom.computedStyle(id).display;
  if (declared) return declared;
  const tag = dom.tag(id);
  const isClosedDialog = tag === "dialog" && dom.attribute(id, "open") === null;
  return isClosedDialog || dom.attribute(id, "hidden") !== null ? "none" : (displayByTag.get(tag) ?? "inline");
}

function isRendered(id) {
  return isConnected(id) && findUpward(id, (each) => isElement(each) && displayOf(each) === "none") === null;
}

/** `innerText`: https://html.spec.whatwg.org/#rendered-text-collection-steps */
function renderedText(id) {
  if (!isRendered(id)) return dom.text(id);
  const writer = new TextWriter();
  writeChildren(writer, id, findUpward(id, keepsWhitespace) !== null);
  return writer.text;
}

function keepsWhitespace(id) {
  return isElement(id) && (dom.tag(id) === "pre" || dom.computedStyle(id)["white-space"]?.startsWith("pre"));
}

function writeChildren(writer, parent, isPreformatted) {
  for (const id of dom.children(parent)) {
    if (dom.type(id) === TEXT) writer.write(dom.data(id), isPreformatted);
    else if (isElement(id)) writeElement(writer, id, isPreformatted || keepsWhitespace(id));
  }
}

function writeElement(writer, id, isPreformatted) {
  const display = displayOf(id);
  const tag = dom.tag(id);
  if (display === "none" || tag === "textarea") return;
  if (tag === "br") return writer.separate("\n");
  const isInLine = display.startsWith("inline") || display === "table-cell" || display === "contents";
  const lineBreaks = tag === "p" ? 2 : isInLine ? 0 : 1;
  writer.requireBreaks(lineBreaks);
  writeChildren(writer, id, isPreformatted);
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
  if (!isRendered(id)) return 0;
  const style = dom.computedStyle(id);
  const size = style[property === "offsetWidth" ? "width" : "height"];
  const altersSize = (name) => /^(padding|border(?!-radius)|min-|max-|flex|transition|animation)/.test(name);
  const isPlainBox =
    /^(div|span)$/.test(dom.tag(id)) && displayOf(id) !== "inline" && !Object.keys(style).some(altersSize);
  return isPlainBox && /^[\d.]+px$/.test(size)
    ? Math.round(Number.parseFloat(size))
    : host.unsupported(`HTMLElement.${property}`);
}

module.exports = { displayOf, isRendered, outerSize, renderedText };
