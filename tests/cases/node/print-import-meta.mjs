console.log(Object.keys(import.meta).join(), import.meta.main, import.meta.resolve("fs"));
console.log(import.meta.resolve("./a.js") === new URL("a.js", import.meta.url).href);
