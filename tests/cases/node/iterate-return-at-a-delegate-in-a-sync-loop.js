(function count(n) {
  if (n < 14) queueMicrotask(() => (console.log("round", n), count(n + 1)));
})(0);

function* rows() {
  try {
    yield "row";
  } finally {
    console.log("loop closed");
  }
}
async function* cells() {
  for await (const row of rows()) {
    try {
      yield* [row];
    } finally {
      console.log("body left");
    }
  }
}
const it = cells();
it.next().then(({ value }) => console.log(value));
it.return("end").then(({ value }) => console.log(value));
