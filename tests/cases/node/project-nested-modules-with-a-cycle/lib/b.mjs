import { a, early } from "./a.mjs";

try {
  console.log(a);
} catch (error) {
  console.log(error.message, early());
}
export const b = "lib b";
