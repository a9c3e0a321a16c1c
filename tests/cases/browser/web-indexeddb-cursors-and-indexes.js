const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
async function walk(request, step = (cursor) => cursor.continue()) {
  const seen = [];
  for (let cursor; (cursor = await resultOf(request)); step(cursor)) seen.push(`${cursor.key}:${cursor.primaryKey}`);
  console.log(seen.join(" "));
}

const opening = indexedDB.open(`cursors ${Date.now()}`);
opening.onupgradeneeded = () => {
  const store = opening.result.createObjectStore("fruit");
  store.add({ price: 3, tags: ["red", "sweet"] }, "cherry");
  store.add({ price: 1, tags: ["red"] }, "apple");
  store.createIndex("price", "price");
  store.createIndex("tags", "tags", { multiEntry: true });
  store.add({ price: 1, tags: ["sweet", "sweet"] }, "banana");
  store.add({}, "durian");
};
opening.onsuccess = async () => {
  const store = opening.result.transaction(["fruit"], "readwrite").objectStore("fruit");
  const byPrice = store.index("price");
  for (const direction of ["next", "nextunique", "prev", "prevunique"]) await walk(byPrice.openCursor(null, direction));
  await walk(store.index("tags").openKeyCursor());
  await walk(store.openCursor(IDBKeyRange.bound("apple", "durian", true)), (cursor) => cursor.advance(2));
  await walk(store.openCursor(), (cursor) => cursor.continue(cursor.key < "c" ? "c" : undefined));
  await walk(byPrice.openCursor(IDBKeyRange.upperBound(2)), (cursor) => {
    if (cursor.primaryKey === "apple") cursor.delete();
    else cursor.update({ ...cursor.value, price: 5 });
    cursor.continue();
  });
  console.log(JSON.stringify(await resultOf(byPrice.getAll())), await resultOf(store.count()), await resultOf(byPrice.getKey(5)));
  console.log(await resultOf(store.get("apple")), ...(await resultOf(store.getAllKeys(IDBKeyRange.lowerBound("b"), 2))));
  console.log(indexedDB.cmp(10, "1"), indexedDB.cmp([1, 2], [1]), indexedDB.cmp(new Date(5), new Date(5)), ...store.indexNames);
};
