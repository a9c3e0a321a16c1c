const record = { a: 1, b: 2, c: 3, d: 4 };
Object.defineProperty(record, "a", { writable: false, enumerable: false });
Object.defineProperty(record, "b", { get: () => "got" });
delete record.c;
record.a = 9;
console.log(Object.keys(record).join(), record.a, record.b, record.d);

const other = { a: 1, b: 2 };
Object.defineProperty(other, "a", { enumerable: false });
Reflect.deleteProperty(other, "b");
console.log(Object.keys(other).length);

const jobs = new Set(["first", "second"]);
for (const job of jobs) {
  console.log(job, jobs.size);
  if (job === "first") jobs.clear(), jobs.add("late");
}
const table = new Map([["x", 1], ["y", 2]]);
table.forEach((value, key) => {
  console.log(key, value);
  if (key === "x") table.clear(), table.set("z", 3);
});
