// Random programs about the order of evaluation, scopes and control flow. Each function runs more than once, and some
// of its variables are captured while others are not, since an engine treats those differently.
import { Dice } from "./dice.mjs";

/**
 * @typedef {object} Place Where code will stand.
 * @property {string[]} names The variables in reach.
 * @property {string[]} jumps The statements that may leave from here.
 * @property {boolean} canYield
 * @property {number} depth
 */

const DEEPEST = 4;

const PRELUDE = `function show(v, depth = 0) {
  if (v instanceof Error) return v.name;
  if (typeof v === "function") return "function " + v.name;
  if (typeof v === "string") return JSON.stringify(v.slice(0, 40));
  if (v !== Object(v)) return Object.is(v, -0) ? "-0" : typeof v === "number" ? +v.toPrecision(12) : String(v);
  return depth > 1 ? "…" : "{" + Object.keys(v).slice(0, 9).map((key) => key + ":" + show(v[key], depth + 1)) + "}";
}
function log(label, ...values) { console.log(String(label), values.map((v) => show(v)).join(" ")); return values[0]; }
function* each(...values) { try { yield* values; } finally { log("closed"); } }
function* failing(...values) { yield* values; throw "failed"; }
`;

/** Writes the one program that belongs to a seed. */
export class SyncAuthor extends Dice {
  /** @param {Place} place */
  name(place) {
    // The nearest variables most often, so that one expression meets the same variable again.
    return place.names.at(-1 - this.below(Math.min(place.names.length, this.below(4) ? 2 : 9)));
  }

  /**
   * @param {Place} place
   * @returns {string}
   */
  target(place) {
    const name = () => this.name(place);
    return this.pick([name, name, name, () => `o.${this.word("x y")}`, () => `list[${this.operand(place)} & 3]`]);
  }

  /** @param {Place} place */
  operand(place) {
    return `(${this.value(place)})`;
  }

  /**
   * @param {Place} outer
   * @returns {string}
   */
  value(outer) {
    const place = { ...outer, depth: outer.depth + 1 };
    const [name, value, target] = [() => this.name(place), () => this.value(place), () => this.target(place)];
    const plain = [name, name, name, () => this.word(`0 1 2 3 7 (-1) 0.5 2147483647 "1" "a" "" null undefined true`)];
    if (place.depth > DEEPEST + 1) return this.pick(plain);
    const values = () => this.several(0, 3, () => (this.below(6) ? value() : `...[${value()}]`)).join(", ");
    const binary = () => `(${value()} ${this.word("+ + - * / % & | ^ << >> >>> < <= > >= == != === !== && || ?? ,")} ${value()})`;
    const assignment = () => `(${target()} ${this.word("= = = += -= *= %= |= <<= &&= ||= ??=")} ${value()})`;
    const update = () => (this.below(2) ? `(${target()}${this.word("++ --")})` : `(${this.word("++ --")}${target()})`);
    return this.pick([
      ...plain,
      binary, binary, binary, assignment, assignment, update, update,
      () => `(${this.word("- + ! ~ typeof void")} ${value()})`,
      () => `(${value()} ? ${value()} : ${value()})`,
      () => `log(${this.label()}, ${values()})`,
      () => this.pick([
        () => `[${values()}]`,
        () => `({ x: ${value()}, [${this.operand(place)} & 1]: ${value()}, ${name()}, ...${value()} })`,
        () => `\`\${${value()} | 0}-\${${value()} | 0}\``,
        () => `${this.operand(place)}${this.word("?.x ?.[0] ?.x?.y ?.length")}`,
        () => `${name()}?.[${this.operand(place)} & 1]`,
        () => `(${this.pattern(place, target)} = ${this.source(place)})`,
        () => `list.${this.word("push unshift concat indexOf includes")}(${values()})`,
        () => `(list.length = ${this.below(4)})`,
        () => `(delete o.${this.word("x y")})`,
        () => `\`\${list}:\${list.push(${value()} | 0)}\``,
        () => `o.run(${values()})`,
        () => `(${this.callable(place)})(${values()})`,
        () => `new (${this.classOf(place)})(${values()}).run(${values()})`,
        () => `({ valueOf: () => (${this.value({ ...place, canYield: false })}) | 0 } ${this.word("+ * <")} ${value()})`,
      ]),
      ...(place.canYield ? [() => `(yield ${value()})`] : []),
    ]);
  }

  /**
   * @param {Place} place
   * @param {() => string} target
   * @returns {string}
   */
  pattern(place, target) {
    const inner = { ...place, depth: place.depth + 1 };
    const item = () =>
      this.pick([
        target,
        target,
        () => `${target()} = ${this.value(inner)}`,
        () => (inner.depth > DEEPEST ? target() : `${this.pattern(inner, target)} = ${this.source(inner)}`),
      ]);
    const rest = () => (this.below(4) ? "" : `, ...${target()}`);
    return this.below(2) ? `[${item()}, ${item()}${rest()}]` : `{ x: ${item()}, ${this.word("y length")}: ${item()}${rest()} }`;
  }

  /**
   * Something to take apart or loop over.
   * @param {Place} place
   */
  source(place) {
    const values = this.several(0, 3, () => this.value({ ...place, depth: place.depth + 1 })).join(", ");
    return this.pick([() => `[${values}]`, () => `[${values}]`, () => `${this.word("each each failing")}(${values})`, () => "[...list]"]);
  }

  /**
   * Parameters, `joint`, and a body.
   * @param {Place} outer
   */
  signature(outer, joint = "", canYield = false) {
    const place = { ...outer, names: [...outer.names], jumps: [], canYield: false, depth: outer.depth + 1 };
    const fresh = [];
    const declare = () => fresh[fresh.push(`p${this.label()}`) - 1];
    const parameters = this.several(0, 2, () => {
      const written = this.pick([declare, declare, () => `${declare()} = ${this.value(place)}`, () => `${this.pattern(place, declare)} = []`]);
      place.names.push(...fresh.splice(0));
      return written;
    });
    const inside = { ...place, canYield, jumps: ["return"] };
    return `(${parameters.join(", ")}) ${joint} {\n${this.statements(inside)}\nreturn ${this.value(inside)};\n}`;
  }

  /** @param {Place} place */
  callable(place) {
    return this.below(2) ? this.signature(place, "=>") : `function ${this.signature(place)}`;
  }

  /** @param {Place} outer */
  classOf(outer) {
    const place = { ...outer, canYield: false, depth: outer.depth + 1 };
    const own = { ...place, names: [...place.names, "this.#own", "this.open"] };
    return `class extends (class { run${this.signature(place)} }) {
#own = ${this.value(place)}; open = ${this.pick([() => this.value(place), () => "this.constructor.count++"])}; static count = ${this.value(place)};
run(...rest) {\nlog(${this.label()}, ${own.names.at(-1 - this.below(2))} ${this.word("+= ??= =")} ${this.value(place)}, this.#own++);
return super.run(...rest);\n}\n}`;
  }

  /**
   * Statements in a scope of their own, which end by logging the nearest variables.
   * @param {Place} outer
   */
  statements(outer) {
    const place = { ...outer, names: [...outer.names] };
    const lines = this.several(1, 3, () => (this.below(3) ? this.statement(place) : this.declaration(place)));
    return `${lines.join("\n")}\nlog(${this.label()}, ${place.names.slice(-2).join(", ")});`;
  }

  /** @param {Place} place Gains the new variables. */
  declaration(place) {
    const fresh = [];
    const declare = () => fresh[fresh.push(`v${this.label()}`) - 1];
    const written = this.pick([
      () => `${this.word("let let var")} ${declare()} = ${this.value(place)};`,
      () => `${this.word("let let var const")} ${declare()} = ${this.value(place)};`,
      () => `${this.word("let var")} ${declare()};`,
      () => `function ${declare()}${this.signature(place)}`,
      () => `${this.word("let var")} ${this.pattern(place, declare)} = ${this.source(place)};`,
    ]);
    place.names.push(...fresh);
    return written;
  }

  /**
   * @param {Place} outer
   * @returns {string}
   */
  statement(outer) {
    const place = { ...outer, depth: outer.depth + 1 };
    const logged = () => `log(${this.label()}, ${this.value(outer)});`;
    if (place.depth > DEEPEST) return logged();
    const block = (more = {}) => `{\n${this.statements({ ...place, ...more })}\n}`;
    const jump = () => {
      const word = this.word(["throw", ...place.jumps].join(" ")).replace("_", " ");
      return ["throw", "return"].includes(word) ? `${word} ${this.operand(place)};` : `${word};`;
    };
    const own = `n${this.label()}`;
    const looping = (names) => ({ names: [...place.names, ...names], jumps: [...place.jumps, "break", "continue", `break_${own}`, `continue_${own}`] });
    const handler = () => `catch (${own}) ${block({ names: [...place.names, own] })}`;
    const clause = (test) => `${test}:\n${this.statement({ ...place, jumps: [...place.jumps, "break"] })}`;
    return this.pick([
      logged,
      logged,
      () => `${this.value(outer)};`,
      () => `if (${this.value(place)}) ${jump()}`,
      () => `if (${this.value(place)}) ${block()} else ${block()}`,
      () => `try ${block()} ${this.pick([handler, () => `finally ${block()}`, () => `${handler()} finally ${block()}`])}`,
      () => `try {\n${this.statement(place)}\n${jump()}\n} ${this.pick([handler, () => `finally ${block()}`])}`,
      () => `try {\nfor (const ${own} ${this.word("of in")} ${this.source(place)}) {\n${this.statement(place)}\n${jump()}\n}\n} ${handler()}`,
      // The same name in many scopes, some of which capture it.
      () => `{\n${this.word("let const")} same = ${this.word("g a 4 5")};\n${this.word("later.push(()=>same); ;")}\n${this.statements({ ...place, names: [...place.names, "same"] })}\n}`,
      () => `try { try {\n${this.several(2, 3, () => `if (${this.value(place)}) ${jump()}`).join("\n")}\n} finally { log(${this.label()}); } } finally ${block()}`,
      () => `later.push(() => ${this.operand({ ...place, canYield: false })});`,
      () => this.pick([
        () => `${own}: for (${this.word("let var")} ${own} = 0, ${own}x = ${this.value(place)}; ${own} < 2; ${own}++) ${block(looping([`${own}x`]))}`,
        () => `${own}: for (${this.word("let var const")} ${own} ${this.word("of of in")} ${this.source(place)}) ${block(looping([own]))}`,
        () => `{\nlet ${own} = 2;\n${own}: ${this.below(2) ? `while (${own}--) ${block(looping([]))}` : `do ${block(looping([]))} while (--${own});`}\n}`,
        () => `${own}: ${block({ jumps: [...place.jumps, `break_${own}`] })}`,
        () => `switch (${this.value(place)}) {\n${clause(`case ${this.value(place)}`)}\n${clause("default")}\n${clause("case 1")}\n}`,
        () => `{\nconst it = (function* ${this.signature(place, "", true)})();
${this.several(1, 4, () => `log(${this.label()}, it.${this.word("next next next next return throw")}(${this.value(place)}));`).join("\n")}\n}`,
      ]),
    ]);
  }

  program() {
    const top = { names: ["g", "a", "b"], jumps: ["return"], canYield: false, depth: 0 };
    return `${PRELUDE}let g = 1;
const list = [], later = [], o = { x: 1, get y() { return g++; }, set y(v) { g = v; }, run(v) { return (this.x = v); } };
function main(a, b) {${this.word('"use_strict"; ; ;').replace("_", " ")}\n${this.statements(top)}\n${this.several(2, 4, () => `try {\n${this.statements(top)}\n} catch (error) { log("stopped", error); }`).join("\n")}\n}
for (const args of [[1, 2], [0, "3"], [5]]) {
  try { log("result", main(...args)); } catch (error) { log("threw", error); }
  for (const run of later.splice(0)) try { log("later", run()); } catch (error) { log("threw", error); }
  log("state", g, list, o.x);
}\n`;
  }
}
