const tax = require("./tax");
exports.seen = Object.keys(require("../main"));
exports.total = (price) => {
  const { a: { b }, ...rest } = { a: { b: 1 }, c: 2 };
  return [price * tax.rate, b, rest];
};
