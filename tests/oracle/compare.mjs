// Generates random async programs and compares what Loopscope prints with what Node.js prints.
// Usage: node compare.mjs LOOPSCOPE [--count N] [--seed S]
//        node compare.mjs --print --seed S
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";

/** @typedef {{ canAwait: boolean, canYield: boolean, depth: number }} Place Where code will stand. */

const BATCH = 100;
const DEEPEST = 4;
const LONGEST_RUN_MS = 60_000;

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
class Author {
  /** @param {number} seed */
  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1);
    this.labels = 0;
    // Timers of one length never race with each other, nor do immediates. A program gets one kind.
    this.task = this.word("setTimeout setImmediate");
  }

  /**
   * A random integer from 0 up to the limit, by Mulberry32.
   * @param {number} limit
   */
  below(limit) {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) % limit;
  }

  /** @param {(() => string)[]} choices */
  pick(choices) {
    return choices[this.below(choices.length)]();
  }

  /** @param {string} words Choices, with spaces between them. */
  word(words) {
    return this.pick(words.split(" ").map((word) => () => word));
  }

  /**
   * @param {number} least
   * @param {number} most
   * @param {() => string} write
   */
  several(least, most, write) {
    return Array.from({ length: least + this.below(most - least + 1) }, write);
  }

  label() {
    return ++this.labels;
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

/**
 * Runs the programs on standard input, each once the event loop has emptied, and prints their
 * outputs as JSON. This is sent to a child process as text, so it can use nothing else from this file.
 */
function runInTurn() {
  /** @type {string[]} */
  const programs = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  /** @type {string[]} */
  const outputs = [];
  console.log = (...args) => void (outputs[outputs.length - 1] += `${require("node:util").format(...args)}\n`);
  process.on("beforeExit", function startNext() {
    process.removeAllListeners("unhandledRejection");
    if (outputs.length < programs.length) {
      setImmediate(new Function(programs[outputs.length]));
      outputs.push("");
    } else {
      process.off("beforeExit", startNext);
      process.stdout.write(JSON.stringify(outputs));
    }
  });
}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {string} input
 */
function run(command, args, input) {
  const result = spawnSync(command, args, { input, encoding: "utf8", timeout: LONGEST_RUN_MS, maxBuffer: Infinity });
  if (result.error) throw result.error;
  return result;
}

/**
 * @param {string[]} programs
 * @returns {string[]} What each printed.
 */
function runInNode(programs) {
  const { status, stdout, stderr } = run(process.execPath, ["-e", `(${runInTurn})()`], JSON.stringify(programs));
  if (status !== 0) throw new Error(`Node.js could not run a generated program:\n${stderr}`);
  return JSON.parse(stdout);
}

/**
 * @param {string} loopscope The path of the binary.
 * @param {string} program
 * @param {string} output What Node.js printed.
 * @returns {string | undefined} The first difference, if there is one.
 */
function difference(loopscope, program, output) {
  const { status, signal, stdout, stderr } = run(loopscope, ["run", "--host", "node", "-"], program);
  if (status !== 0) return `Loopscope ended with ${signal ?? status}: ${stderr.trim().split("\n").slice(0, 2).join(" ")}`;
  if (stdout === output) return undefined;
  const [expected, actual] = [output.split("\n"), stdout.split("\n")];
  const at = expected.findIndex((line, index) => line !== actual[index]);
  return `line ${at + 1} is \`${expected[at]}\` in Node.js, \`${actual[at]}\` in Loopscope`;
}

const { values: options, positionals } = parseArgs({
  options: { count: { type: "string", default: "500" }, seed: { type: "string", default: "1" }, print: { type: "boolean" } },
  allowPositionals: true,
});
const [loopscope] = positionals;
const [first, count] = [Number(options.seed), Number(options.count)];

if (!Number.isInteger(first) || !Number.isInteger(count) || count < 1 || !(loopscope || options.print)) {
  console.error("Usage: node compare.mjs LOOPSCOPE [--count N] [--seed S]\n       node compare.mjs --print --seed S");
  process.exitCode = 2;
} else if (options.print) {
  process.stdout.write(new Author(first).program());
} else {
  let differing = 0;
  for (let start = first; start < first + count; start += BATCH) {
    const length = Math.min(BATCH, first + count - start);
    const programs = Array.from({ length }, (_, index) => new Author(start + index).program());
    for (const [index, output] of runInNode(programs).entries()) {
      const found = difference(loopscope, programs[index], output);
      if (found === undefined) continue;
      differing++;
      console.log(`seed ${start + index}: ${found}`);
    }
  }
  console.log(`${differing} of ${count} programs differ from Node.js ${process.versions.node}.`);
  process.exitCode = differing > 0 ? 1 : 0;
}
