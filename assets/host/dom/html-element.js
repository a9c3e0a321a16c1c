// https://html.spec.whatwg.org/#htmlelement
const { dom } = require("host");
const { defineHandlers, dispatch } = require("web/events");
const { checkReceivers } = require("web/idl");
const { Element } = require("dom/element");
const { GLOBAL_EVENTS } = require("dom/event-types");
const { refuse, textOrEmpty, words } = require("dom/interfaces");
const mutations = require("dom/mutations");
const { integerOr, reflect } = require("dom/reflection");
const { ELEMENT, INTERNAL, TEXT, idOf } = require("dom/registry");

class HTMLElement extends Element {
  #style;
  #dataset;
  #isClicking;

  constructor(token, id) {
    if (token !== INTERNAL) return require("dom/reactions").construct(new.target);
    super(token, id);
  }

  get style() {
    return (this.#style ??= require("dom/style").inlineStyleOf(idOf(this)));
  }
  set style(text) {
    this.style.cssText = text;
  }
  get dataset() {
    return (this.#dataset ??= require("dom/attribute-views").datasetOf(idOf(this)));
  }

  get innerText() {
    return require("dom/rendering").renderedText(idOf(this));
  }
  set innerText(value) {
    mutations.replaceAll(idOf(this), textWithBreaks(textOrEmpty(value)));
  }
  get outerText() {
    return this.innerText;
  }
  set outerText(value) {
    if (dom.parent(idOf(this)) !== null) mutations.replace(idOf(this), textWithBreaks(textOrEmpty(value)));
  }

  get tabIndex() {
    const fallback = require("dom/focus").isFocusableByDefault(idOf(this)) ? 0 : -1;
    return integerOr(fallback, dom.attribute(idOf(this), "tabindex"));
  }
  set tabIndex(index) {
    mutations.setAttribute(idOf(this), "tabindex", `${index | 0}`);
  }

  get contentEditable() {
    return require("dom/focus").editableState(idOf(this));
  }
  set contentEditable(value) {
    const state = `${value}`.toLowerCase();
    mutations.setAttribute(idOf(this), "contenteditable", state === "inherit" ? null : state);
  }
  get isContentEditable() {
    return require("dom/focus").isEditable(idOf(this));
  }
  get draggable() {
    const state = dom.attribute(idOf(this), "draggable")?.toLowerCase();
    return state === "true" || (state !== "false" && dom.matches(idOf(this), "a[href], img"));
  }
  set draggable(value) {
    mutations.setAttribute(idOf(this), "draggable", `${Boolean(value)}`);
  }

  get offsetParent() {
    return require("dom/geometry").members.offsetParent(idOf(this));
  }

  /** Unlike a user's click this is one event, dispatched while the caller is still on the stack. */
  click() {
    if (this.#isClicking || require("dom/focus").isDisabled(idOf(this))) return;
    this.#isClicking = true;
    dispatch(this, require("dom/ui-events").syntheticClick(), false);
    this.#isClicking = false;
  }
  focus() {
    require("dom/focus").focus(idOf(this));
  }
  blur() {
    require("dom/focus").blur(idOf(this));
  }
}

checkReceivers(HTMLElement);
defineHandlers(HTMLElement.prototype, GLOBAL_EVENTS);
reflect(HTMLElement, {
  strings: ["title", "lang", "dir"],
  booleans: ["hidden", "autofocus", "inert"],
  optionalStrings: words(
    "role ariaBusy ariaChecked ariaCurrent ariaDisabled ariaExpanded ariaHidden ariaInvalid ariaLabel ariaLive " +
      "ariaModal ariaPressed ariaSelected ariaValueNow",
  ),
});
refuse(HTMLElement, {
  methods: ["attachInternals", "hidePopover", "showPopover", "togglePopover"],
});
require("dom/lazy-members").defineLengths(HTMLElement, "offset");

/** The ids of text nodes with a `<br>` for each line break. */
function textWithBreaks(text) {
  const ids = [];
  text.split(/\r\n?|\n/).forEach((line, index) => {
    if (index > 0) ids.push(dom.create(ELEMENT, "br"));
    if (line !== "") ids.push(dom.create(TEXT, line));
  });
  return ids;
}

exports.HTMLElement = HTMLElement;
