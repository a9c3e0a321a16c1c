// expect: runs
setTimeout(() => console.log("타이머는 창이 닫힌 뒤에 실행됩니다"), 0);
const name = prompt("이름을 입력하세요", "홍길동");
if (confirm(`${name}님이 맞습니까?`)) {
  alert("환영합니다!");
}
console.log("끝");
