// https://dom.spec.whatwg.org/#interface-shadowroot
const host = require("host");
const { defineHandlers, pageMethods } = require("web/events");
const { inMethod, requireArguments } = require("web/idl");
const { domError, inspectCustom, refuse, textOrEmpty, typeError, words } = require("dom/interfaces");
const mutations = require("dom/mutations");
const { labelOf } = require("dom/node");
const { DocumentFragment } = require("dom/other-nodes");
const { INTERNAL, hostsByRoot, idOf, isCustomName, rootOf, rootsByHost, wrap } = require("dom/registry");

const { dom } = host;
const ATTACH = "Element.attachShadow";
const BUILT_IN_HOSTS = words("article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span");

/** @typedef {{ mode?: string, delegatesFocus?: boolean, slotAssignment?: string, clonable?: boolean }} Init */

class ShadowRoot extends DocumentFragment {
  #mode;
  #delegatesFocus;

  /**
   * @param {symbol} token
   * @param {number} id
   * @param {Init} init
   */
  constructor(token, id, init) {
    if (token !== INTERNAL) throw new TypeError("Failed to construct 'ShadowRoot': Illegal constructor");
    super(token, id);
    this.#mode = `${init.mode}`;
    this.#delegatesFocus = Boolean(init.delegatesFocus);
    host.show(this, { mode: this.#mode });
  }

  get mode() {
    return this.#mode;
  }
  get delegatesFocus() {
    return this.#delegatesFocus;
  }
  get slotAssignment() {
    return "named";
  }
  get clonable() {
    return false;
  }
  get host() {
    return wrap(hostsByRoot.get(idOf(this)));
  }
  get innerHTML() {
    return dom.html(idOf(this), false);
  }
  set innerHTML(markup) {
    mutations.replaceAll(idOf(this), mutations.parse(textOrEmpty(markup), "body", idOf(this)));
  }
  get activeElement() {
    const focused = require("dom/focus").focusedId();
    const seen = focused === null ? null : require("dom/shadow/retargeting").retarget(focused, idOf(this));
    return seen !== null && rootOf(seen) === idOf(this) ? wrap(seen) : null;
  }
  cloneNode() {
    throw domError("NotSupportedError", "Node.cloneNode", "ShadowRoot nodes are not clonable.");
  }

  [inspectCustom]() {
    return `#shadow-root (${this.#mode})`;
  }
  [pageMethods.label]() {
    return `${labelOf(hostsByRoot.get(idOf(this)))} #shadow-root`;
  }
}

defineHandlers(ShadowRoot.prototype, ["slotchange"]);
refuse(ShadowRoot, {
  methods: words("elementFromPoint elementsFromPoint getAnimations getHTML getSelection setHTMLUnsafe"),
  properties: ["adoptedStyleSheets", "styleSheets"],
});

/** @type {(init: Init | undefined) => asserts init is Init} */
function checkInit(init) {
  const reading = "Failed to read the 'mode' property from 'ShadowRootInit'";
  if (init?.mode === undefined) throw typeError(ATTACH, `${reading}: Required member is undefined.`);
  if (!["open", "closed"].includes(`${init.mode}`)) {
    throw typeError(ATTACH, `${reading}: The provided value '${init.mode}' is not a valid enum value of type ShadowRootMode.`);
  }
  if (init.slotAssignment === "manual") host.unsupported('attachShadow({ slotAssignment: "manual" })');
  if (init.clonable) host.unsupported("attachShadow({ clonable: true })");
}

/** What an element's members do, given its id. */
const members = {
  /** @type {(id: number, ...given: (Init | undefined)[]) => ShadowRoot} */
  attachShadow(id, ...given) {
    requireArguments(inMethod("Element", "attachShadow"), 1, given.length);
    const [init] = given;
    checkInit(init);
    if (!BUILT_IN_HOSTS.includes(dom.tag(id)) && !isCustomName(dom.tag(id))) {
      throw domError("NotSupportedError", ATTACH, "This element does not support attachShadow");
    }
    if (rootsByHost.has(id)) {
      throw domError("NotSupportedError", ATTACH, "Shadow root cannot be created on a host which already hosts a shadow tree.");
    }
    const { closedRoots } = require("dom/shadow/retargeting");
    const root = new ShadowRoot(INTERNAL, require("dom/shadow/flat-tree").attachRoot(id), init);
    if (root.mode === "closed") closedRoots.add(idOf(root));
    return root;
  },
  /** @type {(id: number) => object | null} */
  assignedSlot(id) {
    const isOpen = wrap(rootsByHost.get(dom.parent(id)))?.mode === "open";
    return isOpen ? wrap(require("dom/shadow/slots").slotsByNode.get(id)) : null;
  },
};

module.exports = { ShadowRoot, members };
