// expect: runs
const fs = require('fs');

fs.readFile(__filename, 'utf8', (err, data) => {
  if (err) throw err;
  console.log('파일 길이:', data.length);
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('nextTick'));
});
console.log('시작');
