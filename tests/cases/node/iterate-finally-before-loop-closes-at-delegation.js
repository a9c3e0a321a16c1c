function* source(name) {
  try {
    yield 1;
  } finally {
    console.log(name, "closed");
  }
}
function* outer() {
  for (const _ of source("loop")) {
    try {
      yield* source("delegate");
    } finally {
      console.log("finally in the body");
    }
  }
}
for (const end of ["return", "throw"]) {
  const running = outer();
  running.next();
  try {
    running[end]("stop");
  } catch (error) {
    console.log("thrown", error);
  }
}

(async () => {
  const running = (async function* () {
    for await (const _ of (async function* () { yield* source("async loop"); })()) {
      try {
        yield* source("async delegate");
      } finally {
        console.log("finally in the async body");
      }
    }
  })();
  await running.next();
  console.log((await running.return("done")).value);
})();
