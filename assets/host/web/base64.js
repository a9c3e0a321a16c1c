// https://html.spec.whatwg.org/#atob
const host = require("host");
const { IN_BROWSER, domError, inMethod, requireArguments, requireWindow } = require("web/idl");

/** @returns {string} */
function btoa(data) {
  requireWindow(this);
  const prefix = inMethod("Window", "btoa");
  requireArguments(prefix, 1, arguments.length);
  const text = `${data}`;
  if (/[\u0100-\uffff]/.test(text)) {
    const reason = IN_BROWSER ? "The string to be encoded contains characters outside of the Latin1 range." : "Invalid character";
    throw domError("InvalidCharacterError", prefix + reason);
  }
  return host.decode(Uint8Array.from(text, (character) => character.charCodeAt(0)), "base64");
}

/** @returns {string} One character for each byte. */
function atob(data) {
  requireWindow(this);
  const prefix = inMethod("Window", "atob");
  requireArguments(prefix, 1, arguments.length);
  const compact = `${data}`.replace(/[\t\n\f\r ]/g, "");
  if (IN_BROWSER && /[\u0100-\uffff]/.test(compact)) {
    const reason = "The string to be decoded contains characters outside of the Latin1 range.";
    throw domError("InvalidCharacterError", prefix + reason);
  }
  const digits = compact.length % 4 === 0 ? compact.replace(/==?$/, "") : compact;
  const hasStrayCharacter = /[^A-Za-z0-9+/]/.test(digits);
  if (hasStrayCharacter || digits.length % 4 === 1) {
    const reason = hasStrayCharacter && !IN_BROWSER ? "Invalid character" : "The string to be decoded is not correctly encoded.";
    throw domError("InvalidCharacterError", prefix + reason);
  }
  const padded = digits.padEnd(Math.ceil(digits.length / 4) * 4, "=");
  return Array.from(host.encode(padded, "base64"), (byte) => String.fromCharCode(byte)).join("");
}

module.exports = { atob, btoa };
