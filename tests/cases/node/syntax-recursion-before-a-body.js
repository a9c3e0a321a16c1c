class Parent { child = new Child(); }
class Child { parents = [new Parent()]; }
function again(value = again()) {}

for (const start of [() => new Parent(), again]) {
  try { start(); } catch (error) { console.log(error.name, error.message); }
}
function named({ value = named({}) }) {}
try { named({}); } catch (error) { console.log(error.name); }

class Terse {
  callback = String(1) ? null : () => {}
  ["next"] = 2
}
console.log(new Terse());
