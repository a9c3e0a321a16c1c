// `getComputedStyle`: https://drafts.csswg.org/cssom/#dom-window-getcomputedstyle
const host = require("host");
const { requireWindow } = require("web/idl");
const { Element } = require("dom/element");
const { domError, typeError } = require("dom/interfaces");
const { idOf } = require("dom/registry");
const { declarationOver } = require("dom/style");

const { dom } = host;

function getComputedStyle(element, pseudoElement = undefined) {
  requireWindow(this);
  if (!(element instanceof Element))
    throw typeError("Window.getComputedStyle", "parameter 1 is not of type 'Element'.");
  const pseudo = /^::?(before|after)$/.exec(pseudoElement)?.[1];
  if (pseudoElement && !pseudo) host.unsupported(`getComputedStyle(…, "${pseudoElement}")`);
  const id = idOf(element);
  const refuseWrite = () => {
    throw domError(
      "NoModificationAllowedError",
      "CSSStyleDeclaration.setProperty",
      "These styles are computed, and therefore read-only.",
    );
  };
  return declarationOver({
    get: (name) => dom.computedValue(id, name, true, pseudo),
    names: dom.propertyNames,
    priority: () => "",
    text: () => "",
    exactText: () => "",
    valueIfKnown: refuseWrite,
    set: refuseWrite,
    replace: refuseWrite,
  });
}

exports.getComputedStyle = getComputedStyle;
