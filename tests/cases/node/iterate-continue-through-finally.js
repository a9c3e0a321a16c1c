function* numbers(name) {
  try { yield 1; yield 2; } finally { console.log("closed", name); }
}

rows: for (const row of ["a", "b"]) {
  try {
    for (const number of numbers(row)) continue rows;
  } finally {
    console.log("left", row);
  }
}
again: for (const row of ["c", "d"]) {
  try {} finally { for (const number of numbers(row)) continue again; }
}
