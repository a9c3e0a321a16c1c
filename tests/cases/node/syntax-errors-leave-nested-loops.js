function* failing() {
  yield 1;
  throw "failed";
}
function* watched(name) {
  try {
    yield* [1, 2];
  } finally {
    console.log(name, "closed");
  }
}

for (const row of ["a", "b"]) {
  try {
    for (const key in { x: 1, y: 2 }) throw key;
  } catch (key) {
    console.log(row, key);
  }
}
for (var outer in { p: 1, q: 2 }) {
  try {
    const [first, second] = failing();
    console.log(first, second);
  } catch (error) {
    console.log(outer, error);
  }
}
try {
  for (const item of watched("outer")) for (const key in { item }) throw key;
} catch (key) {
  console.log("caught", key);
}
try {
  for (const node of node.children) for (const key in node) console.log(key);
} catch (error) {
  console.log(error.name);
}

first: second: for (let i = 0; i < 2; i++) {
  console.log("round", i);
  for (;;) continue first;
}
for (const row of ["a", "b"]) {
  search: {
    for (const item of watched(row)) if (item === 1) break search;
    console.log("not found");
  }
}
