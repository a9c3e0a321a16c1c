// Base64 and headers hold only Latin-1, and each caller's error names that caller.
const attempts = [
  () => atob("한"),
  () => atob("é"),
  () => new Headers({ a: "한" }),
  () => new Headers().set("한", "a"),
  () => new Headers(1),
  () => new Request("/a", { headers: { a: "한" } }),
  () => new Response("", { headers: { a: "한" } }),
  () => fetch("/a", { headers: { a: "한" } }),
  () => fetch("/a", { headers: [["한", "a"]] }),
  () => fetch("/a", { headers: { "a b": "c" } }),
  () => fetch("/a", { headers: { a: "b\nc" } }),
  () => fetch("/a", { headers: "text" }),
];
(async () => {
  for (const attempt of attempts) {
    try {
      await attempt();
    } catch (error) {
      console.log(error.name, error.message);
    }
  }
})();
