function attempt(label, run) {
  try {
    run();
    console.log(label, "works");
  } catch (error) {
    console.log(label, error.name, error.message);
  }
}
const controller = new AbortController();
const { abort } = controller;
const { preventDefault } = new Event("x");
const { getItem } = localStorage;
const { pushState } = history;
attempt("abort", () => abort());
attempt("abort on the window", () => abort.call(window));
attempt("preventDefault", () => preventDefault());
attempt("getItem", () => getItem("key"));
attempt("pushState", () => pushState(null, ""));
attempt("controller as signal", () => addEventListener("x", () => {}, { signal: controller }));
attempt("null as signal", () => addEventListener("x", () => {}, { signal: null }));
