const body = "const f = (n) => (n < 2 ? 1 : n * f(--n)); return f(4)";
console.log(new Function(body)(), eval(`(() => { ${body} })()`), (0, eval)(`(() => { ${body} })()`));
const AsyncFunction = (async () => {}).constructor;
new AsyncFunction("{ a: { b }, ...rest }", "return [b, await rest]")({ a: { b: 1 }, c: 2 }).then((all) => console.log(JSON.stringify(all)));
const sum = Function("a", "b = 2", "return a.value + b");
console.log(sum({ value: 1 }), sum.name, `${sum}`);
console.log(eval("1; if (true) { 2 }"), eval("let x = '5'; x++"), eval({ length: 1 }).length);
