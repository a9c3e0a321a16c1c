// path works on text alone.
const path = require("node:path");
console.log(path.join("a", "..", "..", "b/"), path.join(), path.normalize("/a//b/../c/."), path.resolve("/a", "/b", "c"));
console.log(path.relative("/a/b/c", "/a/d"), path.basename("/a/b.txt", ".txt"), path.dirname("a"), path.extname(".profile"));
console.log(path.parse("/home/ara/notes.tar.gz"), path.format({ dir: "src", name: "main", ext: "js" }));
console.log(path.join(__dirname, path.basename(__filename)) === __filename);
