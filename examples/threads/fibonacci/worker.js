const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));

onmessage = function compute({ data }) {
  postMessage(fib(data));
};
