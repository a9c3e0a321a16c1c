const { inspect } = require("util");
const box = Object.defineProperty({ list: [1, { deep: { deeper: 2 } }] }, "secret", { value: 3 });
console.log(inspect(box, true));
console.log(inspect(box, { showHidden: true, depth: null }));
console.log(inspect({ port: 80 }, true, null));
console.log(Object.keys(require("fs").constants).join(" "));
