console.log([1, 2].map(of => of * 2), [3].map(async => async / 2 / 1), [4].map(let => let + 1));
console.log(String(of => of));
