function countPrimes(end) {
  const isCrossed = new Array(end).fill(false);
  let found = 0;
  for (let n = 2; n < end; n++) {
    if (isCrossed[n]) continue;
    found++;
    for (let multiple = n * n; multiple < end; multiple += n) isCrossed[multiple] = true;
  }
  return found;
}
console.log(countPrimes(3e6));
