// Aborting after the headers have come still rejects the reading of the body.
async function main() {
  const controller = new AbortController();
  const response = await fetch("/film?delay=20", { signal: controller.signal });
  const reading = response.json();
  controller.abort();
  await reading.catch((error) => console.log(response.status, error.name, error.message));
}
main();
