const name = `versions ${Date.now()}`;
function follow(label, request, upgrade) {
  for (const type of ["blocked", "upgradeneeded"]) {
    request.addEventListener(type, (event) => console.log(label, type, event.oldVersion, event.newVersion));
  }
  request.onupgradeneeded = () => upgrade?.(request);
  return new Promise((resolve) => {
    request.onsuccess = request.onerror = ({ type }) => {
      console.log(label, type, request.result?.version, request.error?.name, request.error?.message);
      resolve(request.result);
    };
  });
}

(async () => {
  const first = await follow("first", indexedDB.open(name, 1), ({ result }) => result.createObjectStore("kept"));
  first.onversionchange = ({ newVersion }) => {
    console.log("asked to close for", newVersion);
    setTimeout(() => first.close(), 100);
  };
  (await follow("second", indexedDB.open(name, 2))).close();
  await follow("older", indexedDB.open(name, 1));
  await follow("aborted", indexedDB.open(name, 3), ({ result, transaction }) => {
    result.deleteObjectStore("kept");
    transaction.abort();
  });
  const last = await follow("as it is", indexedDB.open(name));
  console.log(last.objectStoreNames.contains("kept"), (await indexedDB.databases()).find((each) => each.name === name).version);
  last.onversionchange = () => last.close();
  follow("deleted", indexedDB.deleteDatabase(name));
  follow("anew", indexedDB.open(name));
})();
