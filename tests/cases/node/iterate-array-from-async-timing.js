// How many rounds of microtasks Array.fromAsync takes, for each way that it can end.
let round = 0;
const count = () => round < 12 && Promise.resolve().then(() => (round++, count()));
count();
const report = (label) => (value) => console.log(label, round, String(value));
function* withRejection() {
  try {
    yield Promise.reject("item");
  } finally {
    report("closed")("");
  }
}
async function* failing() {
  yield 1;
  throw "generator";
}
Array.fromAsync([1, Promise.resolve(2)], (value, index) => value + index).then(report("mapped"));
Array.fromAsync({ length: 2, 0: "a", 1: Promise.resolve("b") }).then(report("array-like"));
Array.fromAsync(withRejection()).catch(report("rejected"));
Array.fromAsync(failing()).catch(report("thrown"));
Array.fromAsync(failing(), async () => Promise.reject("map")).catch(report("map"));
Array.fromAsync(null).catch((error) => report("null")(error.name));
