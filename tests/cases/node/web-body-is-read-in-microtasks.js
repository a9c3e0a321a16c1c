// Node.js reads a body in memory within microtasks, and its fetch has no page for a relative URL.
setImmediate(() => console.log("immediate"));
new Response('{"cups":2}').json().then(console.log);
fetch("/menu").catch((error) => console.log(error.message, error.cause.code));
(async () => {
  for (let turn = 1; turn <= 4; turn++) {
    await null;
    console.log("microtask", turn);
  }
})();
