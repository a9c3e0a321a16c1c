// A URL and its search parameters stay in step.
const url = new URL("../search?q=tea+pot&page=1#top", "https://shop.example:8080/a/b/");
const params = url.searchParams;
console.log(url.origin, url.pathname, params.get("q"), params.get("size"));
params.set("page", 2);
params.append("tag", "녹차 & more!");
console.log(url.href);
url.search = "b=2&a=1&b=%zz";
params.sort();
console.log(url.search, params.getAll("b").join(), params.size);
Object.assign(url, { port: "443", pathname: "x y?", hash: "", username: "me" });
console.log(JSON.stringify({ url }), URL.canParse("/x"));
console.log(`${new URLSearchParams({ a: 1, b: [2, 3] })}`, JSON.stringify(Object.fromEntries(new URLSearchParams("?x=1&y"))));
try {
  new URL("shop.example");
} catch (error) {
  console.log(error.name, error.message);
}
