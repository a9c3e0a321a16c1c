// map runs two calls at a time, yet its results keep the order of the source.
const { Readable } = require("node:stream");
async function lookUp(ms) {
  console.log("start", ms);
  await new Promise((resolve) => setTimeout(resolve, ms));
  console.log("done", ms);
  return ms;
}
Readable.from([120, 20, 40, 10])
  .map(lookUp, { concurrency: 2 })
  .filter((ms) => ms > 10)
  .toArray()
  .then((all) => console.log(all));
