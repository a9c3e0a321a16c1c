import { promises } from "fs";
import { b } from "./b.mjs";
import { name } from "../main.mjs";

console.log("a", b);
export const a = "a";
export function early() {
  return "hoisted";
}
export async function fromA() {
  const text = await promises.readFile(new URL("./notes.txt", import.meta.url), "utf8");
  return `${name}: ${text.trim()}`;
}
