const fs = require("fs");
const read = (name, options, callback) => fs.readFile(name, options, callback);
console.log(fs.statSync("notes").size);
read("notes", (error, bytes) => console.log(error, bytes.length));
