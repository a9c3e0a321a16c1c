// A module that throws after an await also lets only a few more microtasks run.
await null;
let chain = Promise.resolve();
for (let step = 1; step < 10; step++) chain = chain.then(() => console.log("step", step));
throw new Error("boom");
