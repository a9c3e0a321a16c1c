// When return() ends a yield*, the inner generator's result is not awaited a second time.
async function* inner() {
  yield "first";
}
async function* outer() {
  yield* inner();
}
const steps = outer();
steps.next();
steps.return("early").then((result) => console.log("returned", result.value));
let ticks = Promise.resolve();
for (let n = 1; n <= 9; n++) ticks = ticks.then(() => console.log("tick", n));
