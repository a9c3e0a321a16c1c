// util formats, inspects and compares values.
const util = require("node:util");
const deep = { a: { b: { c: { d: 1 } } } };
console.log(util.inspect(deep), util.inspect(deep, { depth: 0 }));
console.log(util.inspect(deep, false, null));
console.log(util.format("%s has %d", "Ara", 3, [1]), util.inspect("quoted"));
console.log(util.isDeepStrictEqual(new Map([[1, { a: [NaN] }]]), new Map([[1, { a: [NaN] }]])), util.isDeepStrictEqual([1], ["1"]));
console.log(util.types.isPromise({ then() {} }), util.types.isAsyncFunction(async () => {}), util.types.isDate(new Date()));
console.log(JSON.stringify(util.styleText(["bold", "red"], "hot", { validateStream: false })), util.styleText("red", "plain"));
