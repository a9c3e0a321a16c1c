// https://xhr.spec.whatwg.org/#interface-formdata
const host = require("host");
const { INSPECT, defineInterface, inConstructor, inMethod, requireArguments, show, tagOf } = require("web/idl");
const { definePairIteration, withValue } = require("web/pair-list");

const BOUNDARY = "----FormBoundary";

class FormData {
  /** @type {[string, string | File][]} */
  #pairs = [];

  static {
    definePairIteration(this, (form) => form.#pairs);
  }

  constructor(form = undefined, submitter = null) {
    if (form === undefined) return;
    if (form?.tagName !== "FORM") {
      throw new TypeError(`${inConstructor("FormData")}parameter 1 is not of type 'HTMLFormElement'.`);
    }
    require("dom/form-entries").fillFormData(this, form, submitter);
  }

  get(name) {
    return this.getAll(name)[0] ?? null;
  }
  getAll(name) {
    return this.#pairs.filter((pair) => pair[0] === `${name}`).map(([, value]) => value);
  }
  has(name) {
    return this.getAll(name).length > 0;
  }
  append(name, value, filename = undefined) {
    requireArguments(inMethod("FormData", "append"), 2, arguments.length);
    this.#pairs.push([`${name}`, entryValue(value, filename)]);
  }
  set(name, value, filename = undefined) {
    requireArguments(inMethod("FormData", "set"), 2, arguments.length);
    this.#pairs = withValue(this.#pairs, `${name}`, entryValue(value, filename));
  }
  delete(name) {
    this.#pairs = this.#pairs.filter((pair) => pair[0] !== `${name}`);
  }

  [INSPECT](depth) {
    const fields = this.#pairs.map(([name, value]) => [name, this.getAll(name).length > 1 ? this.getAll(name) : value]);
    return show("FormData", Object.fromEntries(fields), depth);
  }
}

defineInterface(FormData);

/** @returns {string | File} */
function entryValue(value, filename) {
  const tag = tagOf(value);
  if (tag !== "Blob" && tag !== "File") return `${value}`;
  if (tag === "File" && filename === undefined) return value;
  return new (require("web/blob").File)([value], filename ?? "blob", value);
}

/** @returns {{ text: string, type: string }} */
function toMultipart(form) {
  const parts = Array.from(form, ([name, value]) => {
    const head = `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"`;
    if (typeof value === "string") return `${head}\r\n\r\n${value}\r\n`;
    const type = value.type || "application/octet-stream";
    const text = host.decode(require("web/blob").bytesOf(value), "utf8");
    return `${head}; filename="${value.name}"\r\nContent-Type: ${type}\r\n\r\n${text}\r\n`;
  });
  return { text: `${parts.join("")}--${BOUNDARY}--\r\n`, type: `multipart/form-data; boundary=${BOUNDARY}` };
}

/**
 * @param {import("./body").Body} body
 * @param {string} type Its media type.
 * @returns {FormData}
 */
function fromBody(body, type) {
  const isUrlEncoded = type.startsWith("application/x-www-form-urlencoded");
  const pairs = isUrlEncoded ? require("web/form-encoding").parseForm(body.text) : body.source.form;
  if (!pairs) throw new TypeError("Invalid MIME type");
  const form = new FormData();
  for (const [name, value] of pairs) form.append(name, value);
  return form;
}

module.exports = { FormData, fromBody, toMultipart };
