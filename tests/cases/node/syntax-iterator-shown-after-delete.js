const map = new Map([["a", 1], ["b", 2], ["c", 3]]), keys = map.keys();
map.delete(keys.next().value);
console.log(keys);

const set = new Set([1, 2, 3]), values = set.values();
set.delete(1);
console.log(values.next().value, values, [...values]);
set.add(4);
console.log(values);
