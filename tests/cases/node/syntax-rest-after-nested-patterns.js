const source = { place: { city: "Seoul" }, list: [1], "a-b": { c: 2 }, age: 3 };
const show = (value) => console.log(JSON.stringify(value));
const { place: { city }, ...declared } = source;
show([city, declared]);
const key = "list";
(({ place: { city } = {}, "a-b": { c }, ...others }) => show([city, c, others]))(source);
for (const { [key]: [first], ...others } of [source]) show([first, others]);
let assigned, first;
({ list: [first], ...assigned } = source);
show([first, assigned]);

const mistakes = [
  () => (function ({ size = 1 }) {})(),
  () => { const { user: { name } } = { user: null }; },
  () => { const { size = 1 } = null; },
  () => { const [item] = source.missing; },
  () => { "use strict"; delete Object.freeze({ a: 1 }).a; },
  () => { const object = { get action() { return 1; } }; object.action(); },
  () => JSON.parse("[1,2"),
];
for (const mistake of mistakes) {
  try {
    mistake();
  } catch (error) {
    console.log(error.message);
  }
}
console.log(new Date([2024, 3, 5]).getMonth());
