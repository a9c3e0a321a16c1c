// An address needs no lookup, so it is answered in a tick. A name waits for the pool.
const dns = require("node:dns");
dns.lookup("localhost", 4, async (error, address, family) => {
  console.log("name:", error, address, family);
  console.log(await dns.promises.lookup("localhost", { family: 4, all: true }));
});
dns.lookup("192.0.2.1", (error, address, family) => console.log("address:", address, family));
Promise.resolve().then(() => console.log("promise"));
