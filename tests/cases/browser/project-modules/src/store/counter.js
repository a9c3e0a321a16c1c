import { step } from "./step.js";
console.log("counter");
export let count = 0;
export function add() {
  count += step;
}
