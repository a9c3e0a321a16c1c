// A reader locks a body, and a clone gets a branch of its own.
const response = new Response("hello");
const before = response.body;
const copy = response.clone();
console.log("same stream:", response.body === before);
const reader = response.body.getReader();
await response.text().catch((error) => console.log(response.bodyUsed, error.message));
console.log("read", (await reader.read()).value.length, "used", response.bodyUsed);
console.log("done", (await reader.read()).done);
console.log(await copy.text(), copy.body.locked);
