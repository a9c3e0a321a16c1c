// expect: lacks process
setTimeout(() => console.log("타이머"), 0);
process.nextTick(() => console.log("넥스트틱"));
Promise.resolve().then(() => console.log("프로미스"));
