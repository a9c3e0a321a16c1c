function escapeTime(cx, cy) {
  let x = 0, y = 0, steps = 0;
  while (x * x + y * y <= 4 && steps < 1000) {
    const next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
    steps++;
  }
  return steps;
}
let total = 0;
for (let row = 0; row < 1000; row++) {
  for (let column = 0; column < 1000; column++) total += escapeTime(column / 333 - 2, row / 500 - 1);
}
console.log(total);
