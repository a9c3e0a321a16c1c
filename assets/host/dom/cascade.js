// Which declaration decides a property of an element: https://drafts.csswg.org/css-cascade/#cascading
const host = require("host");
const { splitOutside } = require("dom/css-grammar");
const { relativesOf } = require("dom/css-shorthands");
const { Declarations } = require("dom/declarations");
const { matchesSelector } = require("dom/selectors");
const { pageRules } = require("dom/style-sheets");

const { dom } = host;
/** A rank adds these up, so that each outweighs all that follow it. */
const WEIGHTS = { important: 1e10, inline: 1e9, id: 1e6, class: 1e3, tag: 1 };
/** States that nothing in a run leaves an element in. */
const PASSING_STATES = /:(autofill|-webkit-autofill|fullscreen|popover-open|host)\b(?![-(])/g;
/** States that can't be told, each with the widest state that it implies. */
const UNCERTAIN_STATES = {
  ":focus-visible": ":focus",
  ":user-invalid": ":invalid",
  ":user-valid": ":valid",
  ":modal": ":open",
  ":active": ":hover",
};

/** @type {WeakMap<object[], Map<string, object[]>>} For a page's rules, those that affect each property. */
const rulesByProperty = new WeakMap();

/**
 * Stops the run if a rule whose condition is not simulated, such as `@media`, could decide the answer.
 * @param {number} id An element.
 * @param {string} name
 * @param {(value: string | undefined) => unknown} [meaning] What the caller makes of a value, if less than all of it.
 * @returns {string | null | undefined} Undefined if nothing declares it, and null if its value can't be known.
 */
function declaredValue(id, name, meaning = (value) => value) {
  const candidates = candidatesFor(id, name).sort((a, b) => a.rank - b.rank);
  const winnerAt = candidates.findLastIndex(({ condition }) => condition === null);
  const value = candidates[winnerAt]?.value;
  for (const [i, { condition, rank, value: other }] of candidates.entries()) {
    // Among important declarations, one in a layer beats any specificity.
    const couldWin = condition !== null && (i > winnerAt || (condition === "@layer" && rank >= WEIGHTS.important));
    if (couldWin && meaning(other) !== meaning(value)) host.unsupported(`${condition} { ${name} }`);
  }
  return value;
}

function candidatesFor(id, name) {
  const candidates = [];
  const add = (declarations, rank, condition) => {
    const last = declarations.affecting(name).at(-1);
    if (!last) return;
    const value = declarations.get(name) || null;
    candidates.push({ value, condition, rank: rank + (last.priority ? WEIGHTS.important : 0) });
  };
  for (const { selectors, declarations, condition } of rulesAffecting(name)) {
    for (const selector of selectors) {
      const state = Object.keys(UNCERTAIN_STATES).find((each) => selector.includes(each));
      if (couldMatch(id, selector, state)) add(declarations, specificityOf(selector), condition ?? state ?? null);
    }
  }
  const inline = dom.attribute(id, "style");
  if (inline) add(new Declarations(inline), WEIGHTS.inline, null);
  return candidates;
}

function couldMatch(id, selector, uncertainState) {
  if (selector.includes("::")) return false;
  const settled = selector.replace(PASSING_STATES, ":not(*)");
  if (!uncertainState) return matchesSelector(id, settled);
  const matchesAs = (state) => matchesSelector(id, settled.replaceAll(uncertainState, state));
  return matchesAs(UNCERTAIN_STATES[uncertainState]) || matchesAs(":not(*)");
}

function rulesAffecting(name) {
  const rules = pageRules();
  if (!rulesByProperty.has(rules)) rulesByProperty.set(rules, new Map());
  const byName = rulesByProperty.get(rules);
  if (!byName.has(name)) {
    // Looking for the names first spares most rules from being parsed.
    const related = [...relativesOf(name).keys()];
    const mentioning = rules.filter(({ body }) =>
      related.some((each) => body.toLowerCase().includes(each.toLowerCase())),
    );
    byName.set(
      name,
      mentioning.map((rule) => ({ ...rule, declarations: new Declarations(rule.body) })),
    );
  }
  return byName.get(name);
}

/** https://drafts.csswg.org/selectors/#specificity-rules */
function specificityOf(selector) {
  let total = 0;
  let rest = selector.replace(/\\./g, "x").replace(/\[[^\]]*\]/g, ".x");
  // From the innermost brackets outward, each function leaves its weight behind as `{n}`.
  for (let before; before !== rest;) {
    before = rest;
    rest = rest.replace(/:([\w-]+)\(([^()]*)\)/g, (_, name, inside) => {
      if (name === "where") return "{0}";
      return `{${/^(is|not|has)$/.test(name) ? Math.max(...splitOutside(inside, ",").map(specificityOf)) : WEIGHTS.class}}`;
    });
  }
  for (const part of rest.match(/\{\d+\}|[#.:]?[^\s#.:{>+~*]+/g) ?? []) {
    if (part.startsWith("{")) total += Number(part.slice(1, -1));
    else total += part.startsWith("#") ? WEIGHTS.id : /^[.:]/.test(part) ? WEIGHTS.class : WEIGHTS.tag;
  }
  return total;
}

exports.declaredValue = declaredValue;
