// The rules of the page's style sheets, with nested ones brought to the top.
const { dom } = require("host");
const { splitOutside } = require("dom/css-grammar");

/**
 * @typedef {object} Rule
 * @property {string[]} selectors
 * @property {string} body Its declarations.
 * @property {string | null} condition The at-rule around it, such as `"@media"`.
 */

const GROUPING_RULE = /^@(media|supports|container|layer|scope)\b/i;
const TOKEN = /[{};]|(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|url\([^)]*\)|[^{};"'u]+|u)+/g;

let known = { version: null, text: "", rules: [] };

/** @returns {Rule[]} In the page's order. */
function pageRules() {
  const version = dom.version();
  if (version === known.version) return known.rules;
  const text = dom.select(dom.root, "style, link[rel~=stylesheet i][href]").map(sheetText).join("\n");
  known = { version, text, rules: text === known.text ? known.rules : parseRules(text) };
  return known.rules;
}

function sheetText(id) {
  const media = dom.attribute(id, "media");
  return media ? `@media ${media} {${dom.sheetText(id)}}` : dom.sheetText(id);
}

function parseRules(text) {
  const rules = [];
  const open = [{ selectors: [], body: "", condition: null }];
  let pending = "";
  for (const token of text.replace(/\/\*.*?\*\//gs, " ").match(TOKEN) ?? []) {
    if (token === "{") {
      open.push(ruleInside(open.at(-1), pending.trim()));
      if (open.at(-1)?.selectors.length > 0) rules.push(open.at(-1));
    } else if (token === ";" || token === "}") {
      if (open.at(-1)) open.at(-1).body += `${pending};`;
      if (token === "}" && open.length > 1) open.pop();
    }
    pending = "{};".includes(token) ? "" : pending + token;
  }
  return rules;
}

/** @returns {Rule | null} Null for a block that styles nothing on a screen, such as `@keyframes`. */
function ruleInside(outer, prelude) {
  if (outer === null || /^@media\s+(only\s+)?print$/i.test(prelude)) return null;
  if (/^@media\s+(all|screen)$/i.test(prelude)) return { ...outer, body: "" };
  if (prelude.startsWith("@")) {
    const condition = GROUPING_RULE.exec(prelude)?.[0].toLowerCase();
    return condition ? { ...outer, body: "", condition } : null;
  }
  const parent = `:is(${outer.selectors.join()})`;
  const nest = (selector) => (selector.includes("&") ? selector.replaceAll("&", parent) : `${parent} ${selector}`);
  const selectors = splitOutside(prelude, ",");
  return { ...outer, body: "", selectors: outer.selectors.length > 0 ? selectors.map(nest) : selectors };
}

exports.pageRules = pageRules;
