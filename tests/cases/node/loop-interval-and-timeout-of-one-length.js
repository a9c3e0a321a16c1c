// Node.js puts an interval back in its list after its callback, so behind a timeout of the same length set there.
let ticks = 0;
const id = setInterval(() => {
  console.log("tick", ++ticks);
  if (ticks === 2) return clearInterval(id);
  const end = Date.now() + 20;
  while (Date.now() < end);
  setTimeout(() => console.log("timeout"), 50);
}, 50);
