// https://w3c.github.io/uievents/, and the events of forms.
const { Event, defineEvent } = require("web/events");
const { include } = require("dom/interfaces");

const NO_MODIFIERS = { ctrlKey: false, shiftKey: false, altKey: false, metaKey: false };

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

/** Where each other coordinate has its origin, in the viewport. */
const ORIGINS = {
  "": () => 0,
  page: (event, axis) => (event.isTrusted ? -globalThis[`scroll${axis}`] : 0),
  offset: ({ target }, axis) =>
    axis === "X"
      ? (target?.getBoundingClientRect?.().left ?? 0) + (target?.clientLeft ?? 0)
      : (target?.getBoundingClientRect?.().top ?? 0) + (target?.clientTop ?? 0),
};
for (const [prefix, originOf] of Object.entries(ORIGINS)) {
  for (const axis of ["X", "Y"]) {
    Object.defineProperty(MouseEvent.prototype, prefix ? prefix + axis : axis.toLowerCase(), {
      get() {
        return Math.round(this[`client${axis}`] - originOf(this, axis));
      },
      configurable: true,
    });
  }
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
