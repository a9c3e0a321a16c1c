const fs = require("fs");
const path = require("path");
exports.early = 1;
const shop = require("./shop");
const { price } = require("./config.json");
console.log(shop.total(price), shop.seen, require("./shop/index.js") === shop, require("./modern.mjs").value);
try {
  require("./absent");
} catch (error) {
  console.log(error.code);
}
fs.readFile(path.join(__dirname, "data", "list.txt"), "utf8", (error, text) => console.log(text.trim().split("\n")));
