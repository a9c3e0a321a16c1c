function fib(n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

onmessage = function compute({ data }) {
  postMessage(fib(data));
};
