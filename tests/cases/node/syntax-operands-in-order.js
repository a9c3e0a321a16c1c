function factorial(n) {
  return n <= 1 ? 1 : n * factorial(--n);
}
function operands() {
  let i = 1, a = 1, b = 2;
  a = b + ((b = a), 0);
  console.log(factorial(5), i + i++ + ++i, a, b, i < (i = 9));
  let text = "5", nothing = null;
  console.log(typeof text++, nothing--, String(Object.is(0 / (a - 7), -0)));
}
operands();

var cache = "kept";
var found = (cache ??= "new");
function captured(first, second) {
  second = first ||= "new";
  return () => first + second;
}
console.log(found, cache, captured("a", "b")());

const list = [3, 1, 2];
console.log(`${list} sorted is ${list.sort()}, and ${list.pop()} leaves ${list}`);
console.log(((_, first) => Array.isArray(first))`${list} ${list.pop()}`);

console.log(String(Object.is((1 << 31) % ~0, -0)), String(7 % (1 - 3)));
