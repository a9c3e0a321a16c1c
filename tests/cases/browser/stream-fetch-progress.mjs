// A body can be read chunk by chunk, and an abort reaches a body that has not been read.
const reader = (await fetch("/report")).body.getReader();
let received = 0;
for (let result = await reader.read(); !result.done; result = await reader.read()) {
  received += result.value.length;
  console.log("received", received);
}
const stop = new AbortController();
const { body } = await fetch("/report", { signal: stop.signal });
stop.abort();
await body.getReader().read().catch((error) => console.log(error.name));
