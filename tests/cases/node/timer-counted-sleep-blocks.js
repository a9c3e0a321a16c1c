function pause(ms) {
  const from = new Date().getTime();
  for (let round = 0; round < 1e7; round++) {
    if (new Date().getTime() - from > ms) {
      break;
    }
  }
}

const start = Date.now();
setTimeout(() => console.log("timer", Date.now() - start >= 150), 10);
pause(150);
console.log("awake", Date.now() - start >= 150);
