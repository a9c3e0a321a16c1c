console.log((1250).toExponential(1), (-362.625).toExponential(4), (999.5).toPrecision(3), (1e-101).toPrecision(2));
console.log((0.000001234).toPrecision(2), (123.456).toPrecision(3), (123.456).toPrecision(5), (0).toPrecision(2));
console.log(String(parseInt(" -1234567890123456789px")), String(Math.log(3)), String(Math.hypot(2, 3)));
console.log(String(Math.hypot()), String(Math.hypot(NaN, 0)), String(Math.hypot(NaN, Infinity)));

const path = /a\/b[/]\\\/[\/]/;
console.log(String(path), new RegExp(path.source).test("a/b/\\//"), new RegExp("a/b").source);

const mistakes = [
  () => new Map([1, 2]),
  () => JSON.parse('{"a" 1}'),
  () => JSON.parse('"a\nb"'),
  () => JSON.parse('"abc'),
  () => new RegExp("c++", "gi"),
  () => new RegExp("\\"),
  () => eval("7+"),
];
for (const mistake of mistakes) {
  try {
    mistake();
  } catch (error) {
    console.log(error.message);
  }
}
