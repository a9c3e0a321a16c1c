// Reading a body takes a task, even when it is in memory; only an absent body is ready at once.
async function main() {
  const response = await fetch("/notes?delay=20");
  const reading = response.json().then(({ path }) => console.log("json", path));
  new Response().text().then((text) => console.log("no body, length", text.length));
  for (let turn = 1; turn <= 3; turn++) {
    await null;
    console.log("microtask", turn);
  }
  await reading;
  new Response("in memory").text().then(console.log);
  for (let turn = 0; turn < 20; turn++) await null;
  console.log("twenty microtasks later");
}
main();
