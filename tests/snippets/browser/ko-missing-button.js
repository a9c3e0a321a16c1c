// expect: lacks #btn
const $button = document.querySelector("#btn");
$button.addEventListener("click", () => {
  setTimeout(() => console.log("1초 뒤에 실행"), 1000);
});
