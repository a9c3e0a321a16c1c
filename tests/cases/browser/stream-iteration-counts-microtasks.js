// for await over one branch of a tee, and a reader on the other.
let round = 0;
(function count() { if (++round < 60) Promise.resolve().then(count); })();
const [left, right] = new ReadableStream({
  start(controller) { for (const letter of "abc") controller.enqueue(letter); },
  cancel(reasons) { console.log("cancelled", reasons.length, round); },
}).tee();
(async () => {
  for await (const letter of left) {
    console.log("left", letter, round);
    if (letter === "b") break;
  }
  console.log("left the loop", round);
})();
const reader = right.getReader();
reader.read().then(({ value }) => {
  console.log("right", value, round);
  return reader.cancel();
}).then(() => console.log("right cancelled", round));
