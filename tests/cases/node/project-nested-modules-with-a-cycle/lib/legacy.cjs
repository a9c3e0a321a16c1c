const twice = (n) => n * 2;
module.exports = { twice, kind: "commonjs" };
