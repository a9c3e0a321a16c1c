// Random programs about the order of what Node's streams do.
import { Dice } from "./dice.mjs";

const PRELUDE = `const stream = require("node:stream");
const { Readable, Writable, Duplex, Transform, PassThrough } = stream;
const promises = require("node:stream/promises");
let logs = 0, ticks = 0, rounds = 0;
const show = (v) => v instanceof Error ? v.code ?? v.message : v instanceof Uint8Array ? "<" + v + ">"
  : v?.pipe ? "stream" : JSON.stringify(v);
// Each line says how many ticks and microtasks have passed since the one before.
function log(...values) {
  const own = ++logs;
  if (own > 400) return;
  console.log(ticks, rounds, ...values.map(show));
  ticks = rounds = 0;
  process.nextTick(function tick() { if (own === logs && ++ticks < 8) process.nextTick(tick); });
  queueMicrotask(function round() { if (own === logs && ++rounds < 24) queueMicrotask(round); });
}
const logger = (label) => (...values) => log(label, ...values);
const now = (run) => run(), tick = (run) => process.nextTick(run), micro = queueMicrotask, turn = setImmediate;
const wait = (when) => new Promise((resolve) => when(resolve));
const settle = (label, promise) => promise.then(logger(label), logger(label + " rejected"));
const attempt = (label, run) => { try { log(label, run()); } catch (error) { log(label, "threw", error); } };
const state = (s) => [s.readable, s.readableFlowing, s.readableLength, s.readableEnded, s.writable, s.writableLength,
  s.writableNeedDrain, s.writableEnded, s.writableFinished, s.destroyed, s.closed, show(s.errored)];
function watch(name, s) {
  for (const type of "end finish close error drain pause resume pipe unpipe prefinish".split(" "))
    s.on(type, logger(name + " " + type));
  return s;
}
const controller = new AbortController(), { signal } = controller;
for (const type of ["uncaughtException", "unhandledRejection"]) process.removeAllListeners(type).on(type, (e) => log(type, e));
log("start");
`;

/** Writes the one program that belongs to a seed. */
export class StreamAuthor extends Dice {
  objectMode = this.below(2) === 0;

  /** @type {(odds: number, text: string) => string} */
  oneIn(odds, text) {
    return this.below(odds) === 0 ? text : "";
  }

  when() {
    return this.word("now now tick micro turn");
  }

  chunk() {
    return `"${this.word("a bc def ghijk é€")}"`;
  }

  failure() {
    return `new Error("e${this.label()}")`;
  }

  /** @type {(name: string, parameters: string, logged: string, result?: string) => string} */
  method(name, parameters, logged, result = "") {
    const outcome = this.oneIn(14, this.failure()) || "null";
    return `${name}(${parameters}done) { log("${name} ${this.label()}", ${logged});
    ${this.when()}(() => done(${outcome}, ${result})); },`;
  }

  options() {
    return [
      `objectMode: ${this.objectMode},`,
      this.oneIn(2, `highWaterMark: ${this.word("0 1 1 2 3 5")},`),
      this.oneIn(8, this.method("construct", "", "")),
      this.oneIn(8, `destroy(error, done) { log("destroy", error); ${this.when()}(() => done(error)); },`),
      this.oneIn(14, "autoDestroy: false,"),
      this.oneIn(14, "signal,"),
    ].join(" ");
  }

  readOptions() {
    const chunks = [...this.several(0, 5, () => this.oneIn(12, '""') || this.chunk()), "null"];
    const read = `const left = (this.left ??= [${chunks}]); log("read", size);
    if (left.length) ${this.when()}(() => log("push", this.push(left.shift() ?? null)));`;
    return `${this.oneIn(6, 'encoding: "utf8",')} read(size) { ${read} },`;
  }

  writeOptions() {
    return [
      this.method("write", "chunk, encoding, ", "chunk, encoding"),
      this.oneIn(4, this.method("writev", "list, ", "list.length")),
      this.oneIn(3, this.method("final", "", "")),
      this.oneIn(8, "decodeStrings: false,"),
    ].join(" ");
  }

  iterable() {
    const step = () =>
      `${this.oneIn(3, `await wait(${this.when()});`)} ${this.oneIn(14, `throw ${this.failure()};`)} yield ${this.chunk()};`;
    return this.pick([
      () => `[${this.several(0, 4, () => this.oneIn(4, `Promise.resolve(${this.chunk()})`) || this.chunk())}]`,
      () => `(async function* () { try { ${this.several(0, 4, step).join(" ")} } finally { log("finally"); } })()`,
      () => `(function* () { try { yield "x"; log("between"); yield "y"; } finally { log("finally"); } })()`,
    ]);
  }

  callback() {
    const body = `log("call", chunk); ${this.oneIn(10, `throw ${this.failure()};`)}`;
    return this.pick([
      () => `(chunk) => { ${body} return chunk.length > 1 ? chunk : ""; }`,
      () => `async (chunk) => { await wait(${this.when()}); ${body} return chunk.length > 2 ? chunk : ""; }`,
    ]);
  }

  /** @returns {string} */
  source() {
    const plain = () => `new Readable({ ${this.options()} ${this.readOptions()} })`;
    const operator = () => `${this.word("map filter flatMap")}(${this.callback()}, { concurrency: ${this.word("1 1 2 3")} })`;
    return this.pick([
      plain,
      plain,
      plain,
      () => `Readable.from(${this.oneIn(8, this.chunk()) || this.iterable()})`,
      () => `${this.source()}.${this.oneIn(3, `${this.word("take drop")}(${this.below(3)})`) || operator()}`,
    ]);
  }

  sink() {
    return `new Writable({ ${this.options()} ${this.writeOptions()} })`;
  }

  mapper() {
    return `async function* (chunks) { for await (const c of chunks) {
    log("map", c); ${this.oneIn(10, `throw ${this.failure()};`)} yield c; } }`;
  }

  consumer() {
    const exit = this.oneIn(4, this.oneIn(2, "break;") || `throw ${this.failure()};`);
    return `async (chunks) => { for await (const c of chunks) {
    log("got", c); ${this.oneIn(2, `await wait(${this.when()});`)} ${exit} } }`;
  }

  /** @returns {string} */
  middle() {
    const transform = () => this.method("transform", "chunk, _, ", "chunk", this.word("chunk chunk null"));
    const simple = [
      () => `new PassThrough({ ${this.options()} })`,
      () => `new Transform({ ${this.options()} ${transform()} ${this.oneIn(3, this.method("flush", "", "", '"z"'))} })`,
      () => `new Duplex({ ${this.options()} ${this.readOptions()} ${this.writeOptions()}
      ${this.oneIn(3, "allowHalfOpen: false")} })`,
    ];
    const joined = [
      () => `stream.compose(${this.pick(simple)}, ${this.oneIn(2, this.mapper()) || this.pick(simple)})`,
      () => `Duplex.from(${this.mapper()})`,
      () => `Duplex.from({ readable: ${this.source()}, writable: ${this.sink()} })`,
    ];
    return this.pick(this.below(5) === 0 ? joined : simple);
  }

  action() {
    const [from, to, any] = [this.word("r r m"), this.word("w w m"), this.word("r m w")];
    const size = this.word("undefined undefined 0 1 2 4");
    const stages = () => [
      this.oneIn(4, this.iterable()) || "r",
      ...this.word("- m m f mf").replace("-", "").split("").map((kind) => (kind === "m" ? "m" : this.mapper())),
      this.oneIn(4, this.consumer()) || this.oneIn(10, this.mapper()) || "w",
    ];
    return this.pick([
      () => `${from}.on("data", (chunk) => { log("data", chunk);
      ${this.oneIn(4, `${from}.pause(); ${this.when()}(() => ${from}.resume());`)} })`,
      () => `${from}.${this.word("on once")}("readable", () => { for (let i = 0; i < 3; i++)
      log("readable", ${from}.read(${size.replace("0", "")})); })`,
      () => `${from}.${this.word(`pause() resume() read(${size}) unpipe() unshift("u") setEncoding("hex") isPaused()`)}`,
      () => `${from}.pipe(${from === "m" ? "w" : to}${this.oneIn(6, ", { end: false }")})`,
      () => "r.pipe(m).pipe(w)",
      () => `${to}.write(${this.chunk()}${this.oneIn(2, ', logger("written")')})`,
      () => `[${this.several(2, 4, () => this.chunk())}].map((chunk) => ${to}.write(chunk${this.oneIn(3, ", log")}))`,
      () => `${to}.end(${this.oneIn(2, `${this.chunk()}, `)}${this.oneIn(2, 'logger("ended")')})`,
      () => `${to}.${this.word("cork uncork")}()`,
      () => this.oneIn(4, "controller.abort()") || `${any}.destroy(${this.oneIn(2, this.failure())})`,
      () => `void stream.finished(${any}, logger("finished"))`,
      () => `void settle("loop", (${this.consumer()})(${from}))`,
      () => `void settle("all", ${from}
      .${this.oneIn(3, "toArray()") || `${this.word("some every find forEach reduce")}(${this.callback()})`})`,
      () => `stream.pipeline(${stages()}, logger("pipeline"))`,
      () => `void settle("pipeline", promises.pipeline(${stages()}${this.oneIn(3, ", { signal }")}))`,
      () => `void settle("pipeline", promises.pipeline(${from}, w, { end: false }))`,
    ]);
  }

  program() {
    const makers = { r: this.source(), m: this.middle(), w: this.sink() };
    const streams = Object.entries(makers).map(([name, maker]) => `const ${name} = watch("${name}", ${maker});\n`);
    const step = () => `${this.when()}(() => { attempt("step ${this.label()}", () => ${this.action()});
    log([r, m, w].map(state)); });\n`;
    return PRELUDE + streams.join("") + this.several(1, 6, step).join("");
  }
}
