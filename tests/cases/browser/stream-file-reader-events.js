// A FileReader reports through events in later tasks, but abort() fires its own at once.
function watch(name) {
  const reader = new FileReader();
  for (const type of ["loadstart", "progress", "load", "abort", "loadend"]) {
    reader.addEventListener(type, ({ loaded }) => console.log(name, type, reader.readyState, loaded, reader.result));
  }
  return reader;
}
const file = new File(["héllo"], "note.txt", { type: "text/plain" });
const first = watch("first");
first.readAsText(file);
first.onload = () => Promise.resolve().then(() => console.log("microtask"));
first.onloadend = () => watch("third").readAsDataURL(file);
const second = watch("second");
second.readAsText(file);
second.abort();
console.log("script ends", first.result, second.error.name);
