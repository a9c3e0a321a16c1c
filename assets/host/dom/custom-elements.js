// https://html.spec.whatwg.org/#custom-elements-api
const host = require("host");
const { INTERNAL, defineInterface, inMethod, requireArguments, requireInternal } = require("web/idl");
const { domError, typeError, words } = require("dom/interfaces");
const { nodeArgument } = require("dom/node");
const reactions = require("dom/reactions");
const { isCustomName, ownerOf } = require("dom/registry");

const { dom } = host;
const { definitionsByClass, definitionsByName } = reactions;

const DEFINE = "CustomElementRegistry.define";
const CALLBACKS = ["connectedCallback", "disconnectedCallback", "adoptedCallback", "attributeChangedCallback"];
/** An upgrade runs the constructors a second time, which the classes of these tags do not survive. */
const NOT_EXTENSIBLE = words("dialog form img input select template textarea");

/** @type {Map<string, PromiseWithResolvers<Function>>} */
const awaited = new Map();

class CustomElementRegistry {
  /** @param {symbol} key */
  constructor(key) {
    if (key === undefined) host.unsupported("new CustomElementRegistry");
    requireInternal("CustomElementRegistry", key);
  }

  /**
   * @param {string} name
   * @param {any} Class
   * @param {{ extends?: string }} [options]
   */
  define(name, Class, options = undefined) {
    requireArguments(inMethod("CustomElementRegistry", "define"), 2, arguments.length);
    name = `${name}`;
    checkDefinition(name, Class);
    const definition = readDefinition(name, Class, `${options?.extends ?? name}`);
    definitionsByName.set(name, definition);
    definitionsByClass.set(Class, definition);
    if (stylesAskWhatIsDefined()) require("dom/shadow/flat-tree");
    reactions.queueUpgrades(dom.root, definition);
    awaited.get(name)?.resolve(Class);
    awaited.delete(name);
    reactions.run();
  }

  /** @param {string} name */
  get(name) {
    return definitionsByName.get(`${name}`)?.Class;
  }

  /** @param {Function} Class */
  getName(Class) {
    return definitionsByClass.get(Class)?.name ?? null;
  }

  /** @param {string} name */
  whenDefined(name) {
    name = `${name}`;
    if (!isCustomName(name)) return Promise.reject(invalidName("CustomElementRegistry.whenDefined", name));
    if (definitionsByName.has(name)) return Promise.resolve(definitionsByName.get(name).Class);
    if (!awaited.has(name)) awaited.set(name, Promise.withResolvers());
    return awaited.get(name)?.promise;
  }

  /** @param {object} root */
  upgrade(root) {
    const id = nodeArgument("CustomElementRegistry.upgrade", root);
    if (ownerOf(id) === dom.root) reactions.queueUpgrades(id);
    reactions.run();
  }
}

defineInterface(CustomElementRegistry, ["initialize"]);

/** @type {(operation: string, name: string) => Error} */
function invalidName(operation, name) {
  return domError("SyntaxError", operation, `"${name}" is not a valid custom element name`);
}

/** @type {(name: string, Class: any) => void} */
function checkDefinition(name, Class) {
  if (typeof Class !== "function") throw typeError(DEFINE, "parameter 2 is not of type 'Function'.");
  if (!Class.prototype) throw typeError(DEFINE, "constructor argument is not a constructor");
  if (!isCustomName(name)) throw invalidName(DEFINE, name);
  const taken = definitionsByName.has(name) ? `the name "${name}"` : definitionsByClass.has(Class) && "this constructor";
  if (taken) throw domError("NotSupportedError", DEFINE, `${taken} has already been used with this registry`);
}

/**
 * The callbacks and the observed attributes are read once, so later changes to the class have no effect.
 * @type {(name: string, Class: any, tag: string) => import("./reactions").Definition}
 */
function readDefinition(name, Class, tag) {
  if (NOT_EXTENSIBLE.includes(tag)) host.unsupported(`customElements.define(…, { extends: "${tag}" })`);
  if (Class.formAssociated) host.unsupported(`${Class.name}.formAssociated`);
  const callbacks = Object.fromEntries(CALLBACKS.map((callback) => [callback, Class.prototype[callback]]));
  const observed = new Set(Array.from((callbacks.attributeChangedCallback && Class.observedAttributes) ?? [], String));
  return { name, tag, Class, callbacks, observed, upgrading: [] };
}

/** The core takes no element to be defined, until the flat tree rewrites the style sheets. */
function stylesAskWhatIsDefined() {
  const textOf = (/** @type {number} */ id) => (dom.tag(id) === "link" ? dom.sheetText(id) : dom.text(id));
  return dom.select(dom.root, "style, link")?.some((id) => textOf(id).includes(":defined"));
}

module.exports = { CustomElementRegistry, customElements: new CustomElementRegistry(INTERNAL) };
