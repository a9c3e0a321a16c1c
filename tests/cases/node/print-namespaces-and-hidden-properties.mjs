// A namespace lists its exports, an iterator what it has left, and %o what is hidden.
import * as strict from "node:assert/strict";
console.log(Object.prototype.toString.call(strict), typeof strict.default);
const entries = new URLSearchParams("a=1&b=2").entries();
entries.next();
console.log(entries, `${entries}`, new URLSearchParams().values());
console.log("%o", function named(a) {});
console.log("%o", [1, { b: 2 }]);
