// expect: runs
let controller;

async function search(term) {
  controller?.abort();
  controller = new AbortController();
  const url = new URL("/api/search", window.location.origin);
  url.searchParams.set("q", term);
  try {
    const response = await fetch(url, { signal: controller.signal });
    console.log(term, await response.json());
  } catch (err) {
    if (err.name !== "AbortError") throw err;
    console.log(`"${term}" was cancelled`);
  }
}

["e", "ev", "event"].forEach((term, i) => setTimeout(search, i * 30, term));
