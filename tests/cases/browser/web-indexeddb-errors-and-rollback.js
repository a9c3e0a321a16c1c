function attempt(work) {
  try {
    work();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
const ended = (transaction) => new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));

const opening = indexedDB.open(`errors ${Date.now()}`);
opening.onupgradeneeded = () => {
  opening.result.createObjectStore("people", { keyPath: "id" }).createIndex("mail", "mail", { unique: true });
  attempt(() => opening.result.createObjectStore("people"));
  attempt(() => opening.result.transaction("people"));
};
opening.onsuccess = async () => {
  const db = opening.result;
  db.onerror = ({ target }) => console.log("bubbled", target.error.name, target.error.message);
  const people = (mode) => db.transaction("people", mode).objectStore("people");
  const scripts = [
    (store) => [{ id: 1, mail: "a" }, { id: 1, mail: "b" }, { id: 2, mail: "c" }].forEach((person) => store.add(person)),
    (store) => {
      store.add({ id: 1, mail: "a" });
      store.add({ id: 2, mail: "a" }).onerror = (event) => event.preventDefault();
    },
    (store) => (store.clear().onsuccess = () => store.transaction.abort()),
    (store) => (store.delete(1).onsuccess = () => missing()),
  ];
  for (const script of scripts) {
    const store = people("readwrite");
    script(store);
    console.log((await ended(store.transaction)).type, store.transaction.error?.name);
    const keys = people().getAllKeys();
    await ended(keys.transaction);
    console.log(`keys [${keys.result}]`);
  }
  attempt(() => db.transaction("pets"));
  attempt(() => db.createObjectStore("pets"));
  attempt(() => people().add({ id: 3 }));
  attempt(() => people().get(undefined));
  attempt(() => people().get(true));
  attempt(() => people().index("age"));
  attempt(() => people("readwrite").add({}));
  attempt(() => people("readwrite").add({ id: 3 }, 3));
  attempt(() => people("readwrite").add({ id: 3, greet() {} }));
  db.close();
  attempt(people);
};
