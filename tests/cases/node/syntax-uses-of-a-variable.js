const attempt = (action) => { try { console.log(action()); } catch (error) { console.log(error.name, error.message); } };

console.log(hoisted(), typeof later, later);
attempt(() => early);
attempt(() => typeof early);
attempt(() => (early = 1));
attempt(() => new Late());
let early, count = 0, step = () => count++;
var later = 2;
function hoisted() { return hoisted.name; }
class Late { static self() { return Late.name; } }
const Kept = Late;
Late = null;
console.log(early, step(), step(), count, Kept.self(), step.name);

const receiver = function () { "use strict"; return this; };
console.log(receiver(), (receiver)(), receiver?.(), receiver`tag`);

const { first, second: [inner = () => {}], third = first + 1 } = { first: 1, second: [] };
console.log({ first, third }, inner.name);
let named, unnamed, lazily;
named = class {};
(unnamed) = () => {};
lazily ??= function () {};
console.log(named.name, JSON.stringify(unnamed.name), lazily.name);

const fixed = 1;
attempt(() => fixed++);
let left = 1, right = 2;
[left, right] = [right, left];
var key;
for (key in { only: 1 });
var shadowed = "outer";
try { throw 1; } catch (shadowed) { var shadowed = "inner"; }
console.log(left, right, key, shadowed, delete count);
{ function leaked() { return "leaked"; } }
let seen = "variable";
with ({ seen: "property" }) console.log(leaked(), seen);
class of {}
let last;
class Terse {
  value = last = () => {}
  ["next"] = of.name
}
console.log(new Terse());
