const original = Array.prototype.map;
const mine = function (callback) {
  return original.call(this, callback).reverse();
};
Array.prototype.map = mine;
console.log(Array.prototype.map === mine, [].map === mine, [1, 2].map((n) => n).join());
const list = [];
list.map = 1;
console.log(Object.keys(list).join(), new URLSearchParams("a=1&b=2").toString());
Array.prototype.map = original;
console.log([].map === original, Object.getOwnPropertyDescriptor(Array.prototype, "map").writable);
