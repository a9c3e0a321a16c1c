const { pbkdf2 } = require("node:crypto");

for (const n of [1, 2, 3, 4, 5, 6]) {
  pbkdf2("secret", "salt", 100000, 64, "sha512", function hashed() {
    console.log("hash", n);
  });
}
setTimeout(function tick() {
  console.log("a timer needs no thread");
}, 20);
