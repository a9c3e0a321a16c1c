// https://w3c.github.io/uievents/, and the events of forms.
const { Event, defineEvent } = require("web/events");
const { include } = require("dom/interfaces");

const NO_MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };
const COORDINATES = ["clientX", "clientY", "screenX", "screenY", "pageX", "pageY", "offsetX", "offsetY", "x", "y"];

const UIEvent = defineEvent("UIEvent", Event, { view: null, detail: 0, which: 0 });

const MouseEvent = defineEvent("MouseEvent", UIEvent, {
  ...NO_MODIFIERS,
  clientX: 0,
  clientY: 0,
  screenX: 0,
  screenY: 0,
  movementX: 0,
  movementY: 0,
  button: 0,
  buttons: 0,
  relatedTarget: null,
});

const KeyboardEvent = defineEvent("KeyboardEvent", UIEvent, {
  ...NO_MODIFIERS,
  key: "",
  code: "",
  keyCode: 0,
  charCode: 0,
  location: 0,
  repeat: false,
  isComposing: false,
});

const Modifiers = {
  getModifierState(key) {
    return { Control: this.ctrlKey, Shift: this.shiftKey, Alt: this.altKey, Meta: this.metaKey }[key] === true;
  },
};

include(KeyboardEvent, Modifiers);
include(KeyboardEvent, {
  get which() {
    return this.keyCode;
  },
});
include(MouseEvent, Modifiers);
include(MouseEvent, {
  get which() {
    return this.button + 1;
  },
});

// The page never scrolls, so these are the client coordinates.
for (const [alias, field] of Object.entries({ x: "clientX", y: "clientY", pageX: "clientX", pageY: "clientY" })) {
  Object.defineProperty(MouseEvent.prototype, alias, {
    get() {
      return this[field];
    },
    configurable: true,
  });
}

const PointerEvent = defineEvent("PointerEvent", MouseEvent, { pointerId: 0, pointerType: "", isPrimary: false });

/** The event of `element.click()`. */
function syntheticClick() {
  return new PointerEvent("click", {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: globalThis,
    pointerId: -1,
  });
}

module.exports = {
  COORDINATES,
  FocusEvent: defineEvent("FocusEvent", UIEvent, { relatedTarget: null }),
  FormDataEvent: defineEvent("FormDataEvent", Event, { formData: null }),
  InputEvent: defineEvent("InputEvent", UIEvent, { data: null, inputType: "", isComposing: false }),
  KeyboardEvent,
  MouseEvent,
  PointerEvent,
  SubmitEvent: defineEvent("SubmitEvent", Event, { submitter: null }),
  ToggleEvent: defineEvent("ToggleEvent", Event, { oldState: "", newState: "" }),
  UIEvent,
  WheelEvent: defineEvent("WheelEvent", MouseEvent, { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0 }),
  syntheticClick,
};
