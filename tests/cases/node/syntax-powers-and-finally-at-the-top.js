// Powers of one and of e are exact where V8's are, and a try inside finally is fine outside a function.
let one = 1;
console.log(Math.exp(1) === Math.E, one ** NaN, (-one) ** Infinity, Math.pow(1, NaN), one ** undefined, (one **= NaN));
console.log(2 ** 3 ** 2, 3 ** 35, `${2n ** 64n}`, (-8) ** 2, 2 ** -1, "3" /* ** */ ** "2");
try { console.log("body"); } finally {
  try { throw new Error("inner"); } catch (error) { console.log(error.message); }
}
class Setup { static { try { console.log("static"); } finally { try {} finally { console.log("done"); } } } }
for (const spread of [() => Math.max(...one), (none) => Math.max(...none), () => Math.max(...null)]) {
  try { spread(); } catch (error) { console.log(error.message); }
}
