// What a form would send: https://html.spec.whatwg.org/#constructing-the-form-data-set
const { fire } = require("web/events");
const { isDisabled } = require("dom/focus");
const { controlsOf } = require("dom/forms");
const { idOf } = require("dom/registry");
const { FormDataEvent } = require("dom/ui-events");

const UNSENT_TYPES = ["button", "reset", "image", "file"];

/**
 * Adds the controls' values, then lets the form's `formdata` listeners add theirs.
 * @param {FormData} formData
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
function fillFormData(formData, form, submitter) {
  for (const control of controlsOf(form)) {
    if (!control.name || !control.matches("button, input, select, textarea") || isDisabled(idOf(control))) continue;
    for (const value of submittedValues(control, submitter)) formData.append(control.name, value);
  }
  fire(form, new FormDataEvent("formdata", { bubbles: true, formData }));
}

/** @returns {string[]} */
function submittedValues(control, submitter) {
  const { type, checked } = control;
  if (UNSENT_TYPES.includes(type) || (type === "submit" && control !== submitter)) return [];
  if ((type === "checkbox" || type === "radio") && !checked) return [];
  if (type !== "select-multiple") return [control.value];
  return [...control.querySelectorAll("option")].filter((option) => option.selected).map((option) => option.value);
}

exports.fillFormData = fillFormData;
