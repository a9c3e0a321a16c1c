// expect: runs
console.time("both");
const [todos, comments] = await Promise.all(
  ["todos?userId=2&completed=true&_limit=3", "posts/3/comments"].map((path) =>
    fetch("https://jsonplaceholder.typicode.com/" + path).then((r) => r.json())
  )
);
console.timeEnd("both");
console.table(todos);
console.log(comments.map((c) => c.email));
