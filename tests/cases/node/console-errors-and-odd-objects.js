const heading = (value) => console.log(require("util").inspect(value).split("\n")[0]);
heading(Object.assign(new Error("slow"), { name: "TimeoutError" }));
heading(Object.assign(new Error("a"), { message: "context: a" }));
heading(new (class NotFound extends Error {})("x"));
heading(new (class ParseError extends Error {})("x"));
heading(new (class ParseError extends Error { name = "ParseError"; })("x"));
function Old(message) { Object.assign(this, { message, name: "Old" }); }
Old.prototype = Object.create(Error.prototype);
console.log(new Old("z"));
const replaced = new Error("x");
replaced.stack = "mine";
console.log(replaced, Object.keys(replaced));
console.log(String.prototype, Number.prototype, Function.prototype, new ArrayBuffer(2));
console.log(new (class Day extends Date {})(0), "😀".split(""), String(globalThis), String(console));
heading(globalThis);
console.table([{ tags: ["x", "y", "z", "w"] }]);
console.log(typeof Math.sumPrecise, typeof Map.prototype.getOrInsert);
