// fetch never throws: a mistake in its arguments gives a promise that is already rejected.
const mistakes = [["http://"], ["/save", { body: "text" }], ["/save", "POST"], ["/save", { signal: new AbortController() }], []];
for (const args of mistakes) fetch(...args).catch((error) => console.log(error.name, error.message));
queueMicrotask(() => console.log("microtask"));
console.log("script end");
