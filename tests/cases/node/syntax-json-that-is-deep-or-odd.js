let list = null;
for (let i = 0; i < 200; i++) list = { value: i, next: list };
const copy = JSON.parse(JSON.stringify(list), (key, value) => (key === "value" ? value * 2 : value));
console.log(copy.value, copy.next.next.value);

const odd = JSON.parse('{"half": "\\ud83d", "huge": 1e999, "__proto__": 1}');
console.log(odd.half.charCodeAt(0), String(odd.huge), Object.keys(odd).join());

try {
  JSON.parse("[1]", () => {
    throw "from the reviver";
  });
} catch (error) {
  console.log(error);
}
