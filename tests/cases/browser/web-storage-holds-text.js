// Storage is synchronous and holds only text, through its methods or as properties.
localStorage.clear();
sessionStorage.clear();
localStorage.setItem("count", 1);
localStorage.user = { name: "Bori" };
console.log(localStorage.getItem("count") + 1, localStorage.user, localStorage.getItem("other"), localStorage.other);
console.log(localStorage.length, sessionStorage.length, Object.keys(localStorage).sort().join());
localStorage.removeItem("user");
console.log(JSON.stringify(localStorage), localStorage.key(0), "count" in localStorage);
