// Rewrites a style sheet so that, in the flat tree, it matches only what it would in its own.
// https://drafts.csswg.org/css-scoping/#shadow-dom

/** Attributes that only the flat tree has. The values of the first two are a shadow root's id. */
const MARKS = { host: "loopscope-host", tree: "loopscope-tree", id: "loopscope-id", undefined: "loopscope-undefined" };
/** Stands for the shadow root's id, so that the instances of a component share one rewriting. */
const ROOT = "\0";
/** Whatever its specificity, a rule from outside beats one for `:host`, `::slotted` or a part. Layers rank the same way. */
const LAYERS = { outward: "loopscope-outward", inward: "loopscope-inward" };

const QUOTED = String.raw`\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|url\([^"')]*\)`;
const ARGUMENT = String.raw`\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)`;
const COMMENT = new RegExp(String.raw`(${QUOTED})|/\*.*?\*/`, "gs");
const PUNCTUATION = new RegExp(`${QUOTED}|[{};]`, "g");
const JOINT = new RegExp(String.raw`${QUOTED}|[()[\]]|(\s*[>+~,]\s*|\s+)`, "g");
const ID_OR_DEFINED = new RegExp(String.raw`${QUOTED}|#([\w-]+)|(:defined)\b`, "g");
const HOST = new RegExp(`^:host(-context)?(?:${ARGUMENT})?`);
const CROSSING = new RegExp(`^::(slotted|part)${ARGUMENT}`);
const PSEUDO_ELEMENT = /::|:(?:before|after|first-letter|first-line)\b|$/;

/** @type {Map<string, string>} */
const shadowSheets = new Map();

/** @type {(css: string, root: number | null) => string} */
function scopeSheet(css, root) {
  if (root === null) return rewrite(css, false);
  const scoped = shadowSheets.get(css) ?? rewrite(css, true);
  shadowSheets.set(css, scoped);
  return scoped.replaceAll(ROOT, `"${root}"`);
}

/** @type {(source: string, isShadow: boolean) => string} */
function rewrite(source, isShadow) {
  const css = source.replace(COMMENT, "$1");
  const parts = [`@layer ${LAYERS.outward}, ${LAYERS.inward};`];
  /** @type {{ prelude: string, end: string }[]} The blocks that are open. */
  const blocks = [];
  let start = 0;
  for (const { 0: mark, index } of css.matchAll(PUNCTUATION)) {
    if (mark.length > 1) continue;
    const text = css.slice(start, index).trim();
    start = index + 1;
    if (mark !== "{") {
      parts.push(text, mark === "}" ? (blocks.pop()?.end ?? mark) : mark);
      continue;
    }
    const isRule = !text.startsWith("@") && !/^@[\w-]*keyframes/.test(blocks.at(-1)?.prelude ?? "");
    const selectors = isRule ? splitSelectors(text) : [];
    const layer = isRule && isShadow && blocks.every(({ prelude }) => prelude.startsWith("@")) && layerOf(selectors);
    if (layer) parts.push(`@layer ${layer}{`);
    parts.push(isRule ? selectors.map((selector) => scopeSelector(selector, isShadow)).join() : text, "{");
    blocks.push({ prelude: text, end: layer ? "}}" : "}" });
  }
  return parts.join("") + css.slice(start);
}

/** @typedef {{ combinator: string, compound: string }[]} Selector */

/** @type {(list: string) => Selector[]} */
function splitSelectors(list) {
  /** @type {Selector[]} */
  const selectors = [];
  let [depth, start, combinator] = [0, 0, ","];
  for (const { 0: text, 1: joint, index } of `${list},`.matchAll(JOINT)) {
    if (text === "(" || text === "[") depth++;
    if (text === ")" || text === "]") depth--;
    if (!joint || depth > 0) continue;
    if (combinator === ",") selectors.push([]);
    selectors.at(-1)?.push({ combinator: combinator === "," ? "" : combinator, compound: list.slice(start, index) });
    [start, combinator] = [index + text.length, joint.trim() || " "];
  }
  return selectors;
}

/** @type {(selectors: Selector[]) => string | null} */
function layerOf(selectors) {
  const subjects = selectors.map((selector) => selector[selector.length - 1].compound);
  if (subjects.some((subject) => subject.includes("::part("))) return null;
  return subjects.some((subject) => /^:host|::slotted\(/.test(subject)) ? LAYERS.outward : LAYERS.inward;
}

/** @type {(selector: Selector, isShadow: boolean) => string} */
function scopeSelector(selector, isShadow) {
  let scoped = "";
  selector.forEach(({ combinator, compound }, index) => {
    // A host's child is drawn in a slot.
    const maySkipToSlot = combinator === ">" && scoped !== "" && !HOST.test(selector[index - 1].compound);
    if (maySkipToSlot) scoped = `:is(${scoped},:where(${scoped}[${MARKS.host}] slot))`;
    if (compound !== "") scoped += combinator + scopeCompound(compound, isShadow);
  });
  return scoped;
}

/** @type {(written: string, isShadow: boolean) => string} */
function scopeCompound(written, isShadow) {
  const compound = written.replace(ID_OR_DEFINED, (text, id, defined) => {
    if (defined) return `:not([${MARKS.undefined}])`;
    return id && isShadow ? `:is(${text},[${MARKS.id}="${id}"])` : text;
  });
  const end = compound.search(PSEUDO_ELEMENT);
  return scopeElement(compound.slice(0, end), isShadow) + scopePseudoElement(compound.slice(end), isShadow);
}

/** @type {(compound: string, isShadow: boolean) => string} */
function scopeElement(compound, isShadow) {
  if (compound.includes("&")) return compound;
  if (!isShadow) return `${compound}:where(:not([${MARKS.tree}]))`;
  const match = HOST.exec(compound);
  if (!match) return `${compound}:where([${MARKS.tree}=${ROOT}])`;
  const [text, context, condition = "*"] = match;
  const rest = compound.slice(text.length);
  // From inside, a host has no features but in the parentheses: `:host:hover` matches nothing.
  const more = rest === "" || rest.startsWith(":has(") ? rest : ":not(*)";
  return `[${MARKS.host}=${ROOT}]:is(${condition}${context ? `,${condition} *` : ""})${more}`;
}

/** @type {(pseudo: string, isShadow: boolean) => string} */
function scopePseudoElement(pseudo, isShadow) {
  const match = CROSSING.exec(pseudo);
  if (!match) return pseudo;
  const [text, kind, argument] = match;
  const rest = pseudo.slice(text.length);
  if (kind === "part") return ` ${argument.trim().replace(/\s*(\S+)/g, '[part~="$1"]')}:where([${MARKS.tree}])${rest}`;
  return isShadow ? `:where(slot)>:is(${argument}):where(:not([${MARKS.tree}=${ROOT}]))${rest}` : ":not(*)";
}

module.exports = { MARKS, scopeSheet };
