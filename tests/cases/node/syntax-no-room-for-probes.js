function* minified(){for(const n of[1,2])yield n;yield*[3];return[4]}
console.log([...minified()].join(),(async function*(){yield*[5]})().next()instanceof Promise);
const shop = { name: "shop" };
console.log(shop // This comment ends at a line separator. ?.name);
