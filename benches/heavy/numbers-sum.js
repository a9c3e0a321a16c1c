function sumTo(end) {
  let sum = 0;
  for (let i = 1; i <= end; i++) sum += i;
  return sum;
}
console.log(sumTo(1e9));
