// expect: runs
const http = require('http');

http.createServer((req, res) => {
  res.end('<h1>안녕, 노드!</h1>');
}).listen(8080, () => console.log('8080번 포트에서 대기 중입니다'));
