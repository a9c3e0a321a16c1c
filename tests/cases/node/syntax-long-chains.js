console.log(" a ".trim().repeat(2).concat("b").toUpperCase().split("").reverse().slice(0).join("").padEnd(5, ".").at(-1));
try {
  [1].slice().slice().slice().slice().slice().slice().find((n) => n > 1).toFixed();
} catch (error) {
  console.log(error.message);
}

for (const n of [0, 1, 2, 3]) {
  if (n === 0) console.log("zero");
  else if (console.log("asked"), n === 1) console.log("one");
  else if (n === 2) if (false) console.log("never"); else console.log("two");
  else console.log("more");
}

let a, b, rest;
({ a, b = () => {}, ...rest } = { a: 1, c: 2 });
[a = class {}] = [];
console.log(a.name, b.name, rest);
