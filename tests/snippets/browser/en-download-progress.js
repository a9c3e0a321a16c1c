// expect: runs
(async () => {
  const response = await fetch("https://jsonplaceholder.typicode.com/albums");
  const reader = response.body.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    console.log(`Received ${chunk.value.length} bytes`);
  }
})();
