async function load() {}
function* count() {}
console.log(typeof load, typeof count);
var load = 1;
for (var count of [2]) console.log(load, count);
function outer() {
  async function inner() {}
  console.log(typeof inner);
  var inner = 3;
  return inner;
}
console.log(outer());
