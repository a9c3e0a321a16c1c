import { a, fromA } from "./lib/a.mjs";
import { b as top } from "./b.mjs";
import legacy, { twice } from "./lib/legacy.cjs";
import * as all from "./lib/index.mjs";

export const name = "main";
console.log("main", a, top, twice(2), legacy.kind, Object.keys(all));
process.nextTick(() => console.log("tick"));
Promise.resolve().then(() => console.log("promise"));
console.log(await fromA());
