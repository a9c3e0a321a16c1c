for (const list of [[1, 2, 3, 4, 5], [3, 1, 4, 1, 5, 9, 2, 6], [9, 7, 7, 1], [2, undefined, , 1]]) {
  const asked = [];
  list.sort((a, b) => (asked.push(`${a}:${b}`), a - b));
  console.log(asked.join(" "), "|", list.join(), Object.keys(list).length);
}
console.log([3, 1, 2].sort((a, b) => a > b).join(), [3, 1, 2].toSorted(() => -1).join());
const long = Array.from({ length: 300 }, (_, index) => ({ key: (index * 37) % 11, index }));
console.log(long.sort((a, b) => a.key - b.key).map((item) => item.index).join());
