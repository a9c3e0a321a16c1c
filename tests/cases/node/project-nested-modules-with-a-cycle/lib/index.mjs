export * from "./b.mjs";
export { default as slow } from "./slow.mjs";
