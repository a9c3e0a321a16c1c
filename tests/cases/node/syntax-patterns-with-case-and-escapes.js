console.log("Async Tasks!".replace(/[\W_]/gi, ""), /^[^\W_]+$/i.test("task"), "is ok".replace(/[\u0080-\uffff]/gi, ""));
console.log("Ask, K!".split(new RegExp("[\\W]+", "i")), [..."s-k".matchAll(/(?<mark>[\W\d])/gi)].map((it) => it.index));
console.log(/(?<=[\W_])s/i.exec("ss s").index, /[\Ws]/i.test("S"), /[\Ws]/i.test("k"), /[\W_]/i.source);

const sticky = /[^\W]/iy;
console.log(sticky.test("sk!"), sticky.test("sk!"), sticky.lastIndex, sticky.test("sk!"), sticky.lastIndex, RegExp.lastMatch);

console.log(/\uD83D\uDE00/.test("😀"), /^\uD83D\uDE00+$/.test("😀😀"), /^\uD83D\uDE00+$/u.test("😀😀"));
console.log("a😀b".replace(/[\uD800-\uDBFF\uDC00-\uDFFF]/g, "?"), "😀🎉".match(/[\uD800-\uDBFF][\uDC00-\uDFFF]/g));
console.log(/한[\W]글/i.test("한 글"), /😀\uD83D\uDE00/.test("😀😀"));
console.log(/\u{AC00}/.test("가"), /\u{2}/.test("uu"), /\u{AC00}/u.test("가"), /[\u{61}]/.test("a"));
console.log("Ask, K!".replace(/[\W_]/giu, ""), /[^\W]/iu.test("s"), /[\W\u017f]/iu.test("s"), /[\W\p{Ll}]/iu.test("k"));

const frozen = Object.freeze(/[\W]/gi), disguised = Object.defineProperty(/[\W]/gi, "global", { value: false });
try { frozen.test("s"); } catch (error) { console.log(error.name); }
console.log(disguised.test("s!"), disguised.lastIndex);
