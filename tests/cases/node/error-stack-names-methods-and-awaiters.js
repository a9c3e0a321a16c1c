// A stack names a method with its class, and goes on through the async functions that await it.
const show = (error) => console.log(error.stack.split("\n").filter((line) => line.includes("awaiters.js") || line.includes("index")).map((line) => line.trim().replace(/ ?\(?\S*awaiters.*/, "")).join(" | "));
class Shop {
  static open() { return new Shop().sell(); }
  sell() { return helpers.count(); }
  async load() { await null; throw new Error("late"); }
}
const helpers = { count() { return new Error("deep"); } };
function plain() { return Shop.open(); }
show(plain());
class Base extends Error { constructor() { super("base"); } }
class Child extends Base { constructor() { super(); Error.captureStackTrace(this, make); } }
class Bare extends Base {}
function make(Kind) { return new Kind(); }
function order(Kind) { return make(Kind); }
[Base, Child, Bare].forEach(function each(Kind) { show(order(Kind)); });
Error.stackTraceLimit = 1;
show(plain());
Error.stackTraceLimit = 10;
async function inner() { await new Shop().load(); }
async function passes() { return inner(); }
async function chained() { await inner().then((value) => value); }
async function early() { throw new Error("early"); }
async function fromThen() { await Promise.resolve().then(function reaction() { throw new Error("then"); }); }
(async function main() {
  for (const start of [inner, passes, chained, early, fromThen, () => Promise.all([null, inner()])]) {
    try { await start(); } catch (error) { show(error); }
  }
})();
