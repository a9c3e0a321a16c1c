// A pipeline's stages may be generators, and it gives what its last function returns.
import { pipeline } from "node:stream/promises";
const total = await pipeline(
  async function* () {
    for (const price of [3, 4, 5]) yield console.log("source", price) ?? price;
  },
  async function* (prices) {
    for await (const price of prices) yield console.log("double", price) ?? price * 2;
  },
  async (prices) => {
    let sum = 0;
    for await (const price of prices) sum += price;
    return sum;
  },
);
console.log("total", total);
