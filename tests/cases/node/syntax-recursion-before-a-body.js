class Parent { child = new Child(); }
class Child { parents = [new Parent()]; }
function again(value = again()) {}

for (const start of [() => new Parent(), again]) {
  try { start(); } catch (error) { console.log(error.name, error.message); }
}
