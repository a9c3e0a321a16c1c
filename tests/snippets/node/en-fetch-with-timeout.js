// expect: runs
async function load(ms) {
  try {
    const res = await fetch("https://jsonplaceholder.typicode.com/users/2", { signal: AbortSignal.timeout(ms) });
    console.log(await res.json());
  } catch (err) {
    console.log(`${err.name}: ${err.message}`);
  }
}

load(10).then(() => load(5000));
