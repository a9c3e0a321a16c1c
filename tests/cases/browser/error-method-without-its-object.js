const { querySelector } = document;
const { abort } = new AbortController();
for (const mistake of [() => querySelector("p"), () => abort(), () => ({ abort }).abort()]) {
  try {
    mistake();
  } catch (error) {
    console.log(error.name, error.message.replace(/^Failed.*: /, ""));
  }
}
class Invalid extends Error {
  name = "Invalid";
}
const changed = new Error("first");
changed.message = "second";
console.log(new Invalid("x").stack.split("\n")[0], changed.stack.split("\n")[0]);
