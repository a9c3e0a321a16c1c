const opening = indexedDB.open(`order ${Date.now()}`);
console.log("asked", opening.readyState);
opening.onupgradeneeded = ({ oldVersion, newVersion }) => {
  console.log("upgrade", oldVersion, newVersion, opening.transaction.mode);
  opening.result.createObjectStore("notes", { keyPath: "id", autoIncrement: true }).add({ text: "first" });
  opening.transaction.oncomplete = () => console.log("upgraded");
};
opening.onsuccess = () => {
  const db = opening.result;
  console.log("open", db.version, ...db.objectStoreNames, opening.transaction);
  const writing = db.transaction("notes", "readwrite");
  const notes = writing.objectStore("notes");
  const note = { text: "second" };
  const adding = notes.add(note);
  note.text = "changed too late";
  try {
    adding.result;
  } catch (error) {
    console.log(error.name, error.message);
  }
  adding.onsuccess = async () => {
    console.log("added", adding.result, note.id);
    await null;
    notes.put({ id: 7, text: "from a microtask" }).onsuccess = () => console.log("put");
    await new Promise((resolve) => setTimeout(resolve, 100));
    try {
      notes.add({ text: "from a timer" });
    } catch (error) {
      console.log(error.name, error.message);
    }
  };
  writing.oncomplete = () => console.log("complete");
  db.transaction("notes").objectStore("notes").getAll().onsuccess = ({ target }) => console.log(JSON.stringify(target.result));
};
