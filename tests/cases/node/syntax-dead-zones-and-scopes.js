function attempt(work) {
  try {
    console.log(String(work()));
  } catch (error) {
    console.log(error.name, error.message);
  }
}
attempt(() => {
  early = 3;
  let early;
  return early;
});
attempt(() => {
  fixed = 3;
  const fixed = 4;
});
attempt((kind = 1) => {
  switch (kind) {
    case 0:
      const skipped = () => 5;
      return skipped.name;
    case 1:
      return skipped;
  }
});
attempt(() => {
  "use strict";
  function inner() {
    if (true) {
      function hidden() {}
    }
    return typeof hidden;
  }
  return inner();
});
attempt(() => {
  const key = "run";
  const make = () => class { [key]() { return "ran"; } };
  return new (make())().run();
});

async function count() {
  let i = 0;
  do {
    await 0;
    console.log("round", i);
  } while (++i < ROUNDS);
}
count();
const ROUNDS = 2;
