// Web objects print their contents.
console.log(new URL("https://shop.example/a?q=1#top"));
console.log(Response.json({}));
console.log(new Headers({ "X-Table": 4 }), new URLSearchParams("a=1&b=2"));
console.log(new AbortController(), new Blob(["tea"]));
