let growth = 1.07;
growth **= 30;
console.log(1.1 ** 10, growth, 10 ** 100, 3 ** 40, 2 ** 10, (-2) ** 3, 2 ** -2, String(2n ** 70n), "2" ** "3", 2 ** 3 ** 2);
/(\d+)-(\d+)/.test("on 2024-03!");
console.log(RegExp.$1, RegExp.$2, RegExp.$3 === "", RegExp.lastMatch, RegExp.leftContext, RegExp.rightContext, RegExp["$+"]);
/(x)/.test("no match");
console.log(RegExp.$1, "yyyy".replace(/(y+)/, "year"), RegExp.$1, "a=1".match(/(\w)=/)[0], RegExp.$1);
