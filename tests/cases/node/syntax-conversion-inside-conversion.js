class Money {
  valueOf() { return 250; }
  toString() { return "$" + (this / 100).toFixed(2); }
}
function Label() {}
Label.prototype.toString = function () { return "12"; };
Label.prototype.valueOf = function () { return Number(`${this}`) + Number(String(this)); };
console.log(`${new Money()}`, +new Label(), [new Money(), new Money()].join());

const endless = { toString() { return "a" + this; } };
try { endless + ""; } catch (error) { console.log(error.name); }

const ring = [1];
ring.push([ring], 2);
console.log(ring.join("-"), String(ring), ring.toLocaleString());
const pair = [1, 2];
console.log(pair.join({ toString: () => pair.join("-") }));
