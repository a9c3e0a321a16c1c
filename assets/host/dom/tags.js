// Which class each tag has. Those with behaviour of their own live in other modules, loaded on first use.
const host = require("host");
const { defineHandlers, pageMethods } = require("web/events");
const { BODY_FORWARDED_EVENTS } = require("dom/event-types");
const { HTMLElement } = require("dom/html-element");
const { refuse, words } = require("dom/interfaces");
const { reflect } = require("dom/reflection");

/** For each module, its tags and the middle of their classes' names. */
const TAGS_BY_MODULE = {
  "dom/fields": { input: "Input", textarea: "TextArea" },
  "dom/select": { select: "Select", option: "Option" },
  "dom/forms": { form: "Form", label: "Label", fieldset: "FieldSet", output: "Output" },
  "dom/controls": { button: "Button" },
  "dom/resources": { img: "Image", script: "Script", link: "Link" },
  "dom/shadow/slot-element": { slot: "Slot" },
  "dom/tables": {
    table: "Table",
    thead: "TableSection",
    tbody: "TableSection",
    tfoot: "TableSection",
    tr: "TableRow",
    td: "TableCell",
    th: "TableCell",
  },
  "dom/widgets": {
    a: "Anchor",
    dialog: "Dialog",
    details: "Details",
    summary: "Summary",
    progress: "Progress",
    meter: "Meter",
    template: "Template",
  },
};

const MEDIA = { methods: ["play", "pause", "load"], properties: ["currentTime", "duration", "paused"] };

/**
 * Classes that only mirror attributes, by the middle of their names.
 * Their `methods`, `properties` and `events` are refused.
 */
const PLAIN_CLASSES = {
  Audio: { tags: "audio", urls: ["src"], ...MEDIA },
  Body: { tags: "body", forwardedEvents: BODY_FORWARDED_EVENTS },
  BR: { tags: "br" },
  Canvas: { tags: "canvas", integers: { width: 300, height: 150 }, methods: ["toBlob", "toDataURL"] },
  Div: { tags: "div" },
  Head: { tags: "head" },
  Heading: { tags: "h1 h2 h3 h4 h5 h6" },
  HR: { tags: "hr" },
  Html: { tags: "html" },
  IFrame: { tags: "iframe", events: ["load"], properties: ["contentDocument", "contentWindow", "src", "srcdoc"] },
  LI: { tags: "li", integers: { value: 0 } },
  Meta: { tags: "meta", strings: ["name", "content"] },
  OList: { tags: "ol", integers: { start: 1 } },
  Paragraph: { tags: "p" },
  Pre: { tags: "pre" },
  Span: { tags: "span" },
  Style: { tags: "style", strings: ["media", "type"], properties: ["sheet"] },
  Title: { tags: "title" },
  UList: { tags: "ul" },
  Video: { tags: "video", urls: ["src"], ...MEDIA },
};

const plainNamesByTag = new Map();

for (const [middle, description] of Object.entries(PLAIN_CLASSES)) {
  const name = `HTML${middle}Element`;
  for (const tag of words(description.tags)) plainNamesByTag.set(tag, name);
  let Class;
  Object.defineProperty(exports, name, { get: () => (Class ??= plainClass(name, description)) });
}

function plainClass(name, description) {
  const Class = Object.defineProperty(class extends HTMLElement {}, "name", { value: name });
  reflect(Class, description);
  refuse(Class, description);
  if (name === "HTMLCanvasElement") require("dom/lazy-members").delegate(Class, "dom/canvas", ["getContext"]);
  defineHandlers(Class.prototype, description.forwardedEvents ?? [], globalThis);
  Class.prototype[pageMethods.checkEventType] = (type) => {
    if (description.events?.includes(type)) host.unsupported(`${name}.on${type}`);
  };
  return Class;
}

/** @param {string} tag In lower case. */
exports.classForTag = (tag) => {
  if (plainNamesByTag.has(tag)) return exports[plainNamesByTag.get(tag)];
  for (const [path, tags] of Object.entries(TAGS_BY_MODULE)) {
    if (Object.hasOwn(tags, tag)) return require(path)[`HTML${tags[tag]}Element`];
  }
  return HTMLElement;
};
