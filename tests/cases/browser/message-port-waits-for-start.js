// With addEventListener, messages wait until the port is started; a closed port gets no more.
const { port1, port2 } = new MessageChannel();
port2.addEventListener("message", ({ data }) => {
  console.log("received", data);
  if (data === "two") port2.close();
});
for (const word of ["one", "two", "three"]) port1.postMessage(word);
setTimeout(() => {
  console.log("starting");
  port2.start();
  console.log("started");
}, 40);
