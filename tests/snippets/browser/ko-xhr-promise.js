// expect: runs
// XMLHttpRequest를 프로미스로 감싸기
const promiseGet = url => new Promise((resolve, reject) => {
  const xhr = new XMLHttpRequest();
  xhr.open('GET', url);
  xhr.onreadystatechange = function () {
    if (xhr.readyState !== XMLHttpRequest.DONE) return;
    if (xhr.status === 200) resolve(JSON.parse(xhr.response));
    else reject(new Error(`${xhr.status} ${xhr.statusText}`));
  };
  xhr.send();
});

promiseGet('https://jsonplaceholder.typicode.com/todos/1').then(console.log);
promiseGet('https://jsonplaceholder.typicode.com/없는주소').catch(err => console.log('실패:', err.message));
