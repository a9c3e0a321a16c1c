const worker = new Worker("worker.js");

function fib(n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

function show(who, result) {
  answer.textContent = `${who}: ${result}`;
}

here.onclick = () => show("The page", fib(40));
away.onclick = () => worker.postMessage(40);
worker.onmessage = ({ data }) => show("The worker", data);

requestAnimationFrame(function swing(time) {
  ball.style.left = `${150 + 150 * Math.sin(time / 300)}px`;
  requestAnimationFrame(swing);
});
