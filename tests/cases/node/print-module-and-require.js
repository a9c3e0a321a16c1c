console.log(Reflect.ownKeys(module).map(String).filter((key) => key !== "require").join());
console.log(Object.keys(require).join(), require.resolve, require.extensions);
console.log(module.paths[0] === `${__dirname}/node_modules`, module.paths.at(-1), require.resolve.paths("fs"));
