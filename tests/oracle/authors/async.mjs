// Random programs about the order of promises, async functions and queues.
import { Dice } from "./dice.mjs";

/** @typedef {{ canAwait: boolean, canYield: boolean, depth: number }} Place Where code will stand. */

const DEEPEST = 4;

const PRELUDE = `process.on("unhandledRejection", (reason) => log("unhandled", reason));
function log(label, value) {
  console.log(String(label), JSON.stringify(value, (_, v) => v instanceof Error ? v.name : v instanceof Promise ? "promise" : v));
  return value;
}
function fail(reason) { throw reason; }
let v = 0;
class Sub extends Promise {}
// Counts rounds of microtasks, so that a job that is one round late shows in the output.
(function count(n) { if (n < 16) queueMicrotask(() => { console.log("round", n); count(n + 1); }); })(0);
`;

/** Writes the one program that belongs to a seed. */
export class AsyncAuthor extends Dice {
  /** @param {number} seed */
  constructor(seed) {
    super(seed);
    // Timers of one length never race with each other, nor do immediates. A program gets one kind.
    this.task = this.word("setTimeout setImmediate");
  }

  /** A statement that throws, itself or from one call deeper. */
  failure() {
    return `${this.word("throw throw fail")} (${this.label()});`;
  }

  /** @param {Place} place */
  statements(place) {
    return this.several(1, 2, () => this.statement(place)).join("\n");
  }

  /**
   * A function's body, with its braces.
   * @param {Place} outer
   * @param {Partial<Place>} kind
   */
  body(outer, kind = {}) {
    const place = { canAwait: false, canYield: false, ...kind, depth: outer.depth + 1 };
    const ending = this.pick([
      () => "",
      () => `return ${this.value(place)};`,
      () => `return ${this.value(place)};`,
      () => (this.below(2) ? this.failure() : "return;"),
    ]);
    const yields = place.canYield ? this.several(0, 2, () => `yield ${this.value(place)};\n`).join("") : "";
    return `{\nlog("in ${this.label()}", v);\n${yields}${this.statements(place)}\n${ending}\n}`;
  }

  /** @param {Place} place */
  handler(place) {
    return this.pick([
      () => `(v) => log("got ${this.label()}", v)`,
      () => `(v) => ${this.body(place)}`,
      () => `function (v) ${this.body(place)}`,
      () => `async (v) => ${this.body(place, { canAwait: true })}`,
      () => `async (v) => (${this.value({ canAwait: true, canYield: false, depth: place.depth + 1 })})`,
      () => this.word("null undefined log"),
    ]);
  }

  /**
   * An executor, or a thenable's `then`, from its parameters on.
   * @param {Place} place
   */
  settler(place) {
    const inner = { canAwait: false, canYield: false, depth: place.depth + 1 };
    const settle = () => `${this.word("resolve resolve resolve reject")}(${this.value(inner)});`;
    const action = this.pick([
      settle,
      () => `${settle()} ${settle()}`,
      () => `${settle()} ${this.failure()}`,
      () => `${this.scheduler()}(() => { ${settle()} });`,
      () => `${this.scheduler()}(() => { ${settle()} });`,
    ]);
    return `(resolve, reject) { log("settler ${this.label()}"); ${action} }`;
  }

  scheduler() {
    return this.word(`queueMicrotask process.nextTick ${this.task}`);
  }

  /**
   * @param {Place} outer
   * @returns {string}
   */
  value(outer) {
    const place = { ...outer, depth: outer.depth + 1 };
    const plain = [() => `${this.label()}`, () => "v", () => `Promise.resolve(${this.label()})`];
    if (place.depth > DEEPEST + 1) return this.pick(plain);
    const awaited = () => `(await ${this.value(place)})`;
    return this.pick([
      ...plain,
      () => this.promise(outer),
      () => `({ then${this.settler(place)} })`,
      () => `({ get then() { log("get then ${this.label()}"); return function ${this.settler(place)}; } })`,
      () => `(log("test ${this.label()}", ${this.value(place)}) ${this.word("&& || ?? ,")} ${this.value(place)})`,
      ...(place.canAwait ? [awaited, awaited, () => `[${awaited()}, ...[${awaited()}]]`] : []),
      ...(place.canYield ? [() => `(yield ${this.value(place)})`] : []),
    ]);
  }

  /**
   * @param {Place} outer
   * @returns {string}
   */
  promise(outer) {
    const place = { ...outer, depth: outer.depth + 1 };
    const maker = this.word("Promise Promise Promise Promise Sub");
    const settled = () => `${maker}.${this.word("resolve resolve reject")}(${this.label()})`;
    if (place.depth > DEEPEST) return settled();
    const link = () =>
      this.pick([
        () => `\n.${this.word("then then catch finally")}(${this.handler(place)})`,
        () => `\n.then(${this.handler(place)}, ${this.handler(place)})`,
      ]);
    const asyncBody = () => this.body(outer, { canAwait: true });
    const start = this.pick([
      settled,
      () => `${maker}.resolve(${this.value(place)})`,
      () => `new ${maker}(function ${this.settler(place)})`,
      () => `${maker}.${this.word("all allSettled any race")}([${this.several(0, 3, () => this.value(place)).join(", ")}])`,
      () => `${maker}.try(() => ${this.body(place)})`,
      () => `(async () => ${asyncBody()})()`,
      () => `(async function named(v = ${this.label()}) ${asyncBody()})()`,
      () => `new (class { #own = ${this.label()}; async #run(v) ${asyncBody()} run() { return this.#run(this.#own); } })().run()`,
      () => `(class extends (class { static async run() ${asyncBody()} }) { static async run() { return await super.run(); } }).run()`,
      () => `Array.fromAsync(${this.iterable(place)})`,
    ]);
    return start + this.several(0, 2, link).join("");
  }

  /** @param {Place} place */
  asyncGenerator(place) {
    return `(async function* () ${this.body(place, { canAwait: true, canYield: true })})()`;
  }

  /**
   * @param {Place} place
   * @returns {string}
   */
  iterable(place) {
    const inner = { canAwait: false, canYield: false, depth: place.depth + 1 };
    return this.pick([
      () => `[${this.several(0, 2, () => this.value(place)).join(", ")}]`,
      () => `(function* () ${this.body(place, { canYield: true })})()`,
      () => this.asyncGenerator(place),
      () => this.asyncGenerator(place),
      () => `({ left: 2, [Symbol.asyncIterator]() { return this; },
${this.word("async /**/")} next() { return { done: this.left-- <= 0, value: ${this.value(inner)} }; },
${this.word("async /**/")} return() { log("closed ${this.label()}"); return { done: true }; } })`,
    ]);
  }

  /**
   * @param {Place} outer
   * @returns {string}
   */
  statement(outer) {
    const place = { ...outer, depth: outer.depth + 1 };
    const logged = () => `log("at ${this.label()}", ${this.value(outer)});`;
    if (place.depth > DEEPEST) return logged();
    const block = () => this.statements(place);
    const caught = () => `catch (v) { log("caught ${this.label()}", v); }`;
    const leave = () => this.word(`; ; break; continue; ${outer.depth > 0 ? "return;" : ";"}`);
    const request = () => `it.${this.word("next next next return throw")}(${this.value(place)})`;
    const report = () => `.then((v) => log("step ${this.label()}", v), (v) => log("failed ${this.label()}", v));`;
    const awaiting = [
      () => `log("after ${this.label()}", await ${this.value(outer)});`,
      () => `for await (const item of ${this.iterable(place)}) {\nlog("item ${this.label()}", item);\n${block()}\n${leave()}\n}`,
    ];
    return this.pick([
      logged,
      () => `${this.promise(outer)}${report()}`,
      () => `${this.promise(outer)};`,
      () => `${this.scheduler()}(() => { try { (() => ${this.body(outer)})(); } ${caught()} });`,
      () => `try {\n${block()}\n${this.below(2) ? this.failure() : ""}\n} ${caught()}${this.below(2) ? ` finally {\n${block()}\n}` : ""}`,
      () => `try {\n${block()}\n} finally {\n${block()}\n}`,
      () => {
        const i = `i${this.label()}`;
        return `for (${this.word("let var")} ${i} = 0; ${i} < 2; ${i}++) {\n${this.scheduler()}(() => log("${i}", ${i}));\n${block()}\n${leave()}\n}`;
      },
      () => `{\nconst it = ${this.asyncGenerator(outer)};\n${this.several(1, 4, () => request() + report()).join("\n")}\n}`,
      ...(place.canAwait ? [...awaiting, ...awaiting] : []),
      ...(place.canYield ? [() => `yield ${this.value(outer)};`] : []),
      ...(place.canYield && place.canAwait ? [() => `log("delegated ${this.label()}", yield* ${this.iterable(place)});`] : []),
    ]);
  }

  program() {
    const top = { canAwait: false, canYield: false, depth: 0 };
    return `${PRELUDE}${this.several(2, 4, () => this.statement(top)).join("\n")}\n`;
  }
}
