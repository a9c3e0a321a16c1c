const worker = new Worker("worker.js");
const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));

function show(result) {
  answer.textContent = `fib(40) = ${result}`;
}

here.onclick = () => show(fib(40));
away.onclick = () => worker.postMessage(40);
worker.onmessage = ({ data }) => show(data);

requestAnimationFrame(function swing(time) {
  ball.style.left = `${150 + 150 * Math.sin(time / 300)}px`;
  requestAnimationFrame(swing);
});
