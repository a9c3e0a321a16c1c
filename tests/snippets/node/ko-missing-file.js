// expect: lacks readme.txt
const fs = require('fs').promises;

(async () => {
  const data = await fs.readFile('./readme.txt');
  console.log('1번', data.toString());
})();
