const numbers = Array.from({ length: 2e6 }, (_, index) => index);
const sum = numbers.filter((n) => n % 3 === 0).map((n) => n * 2).reduce((a, b) => a + b, 0);
console.log(sum, numbers.slice(0, 2e5).sort((a, b) => (a % 1001) - (b % 1001))[1000]);
