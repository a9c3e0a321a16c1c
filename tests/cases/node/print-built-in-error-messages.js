// The wording of errors that built-ins and strict code throw.
const nothing = undefined;
for (const action of [
  () => [1].map(5), () => [1].forEach(), () => [].reduce((a) => a), () => [...nothing], () => Map(), () => Symbol() + "",
  () => { "use strict"; undeclared = 1; }, () => Object.freeze([]).push(1), () => { late; let late; },
  () => JSON.parse("{a:1}"), () => JSON.parse(""), () => JSON.parse("<html>"), () => new Array(-1),
]) {
  try { action(); } catch (error) { console.log(error.name + ":", error.message); }
}
