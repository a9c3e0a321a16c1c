const counts = new Map();
for (let i = 0; i < 1e6; i++) {
  const word = `word-${(i * 7919) % 5003}`;
  counts.set(word, (counts.get(word) ?? 0) + 1);
}
console.log(counts.size);
