module.exports = { rate: 2 };
console.log(require.main === module, require("path").basename(__dirname));
