const queue = [];
const clear = () => (queue.length = 0);
for (let round = 0; round < 3; round++) {
  queue.push(1, 2);
  clear();
  console.log(queue[0], Object.keys(queue).length);
}

const stack = [1, 2, 3, 4];
for (let round = 0; round < 3; round++) stack.length--;
console.log(stack[1], stack[2]);

const name = (object) => object.toString;
name({});
name({});
console.log(name(new Proxy({}, { get: () => "trapped" })));

const wide = { x: 1 };
for (let i = 0; i < 1100; i++) wide["k" + i] = i;
const write = (value) => (wide.x = value);
const owner = () => wide.constructor;
write(2), write(3), owner(), owner();
wide.constructor = "own";
Object.freeze(wide);
write(4);
console.log(wide.x, owner());

const adopt = (object, prototype) => (object.__proto__ = prototype);
const orphan = {};
adopt(orphan, { k: 1, j: 2 });
adopt(orphan, { z: 3 });
console.log(orphan.z);
