// An error thrown by a function that the executor calls rejects the promise like any other.
function validate(age) {
  if (age < 0) throw new RangeError("negative age");
  return age;
}
const report = (error) => console.log("rejected:", error.message);
const checked = new Promise((resolve) => resolve(validate(-1)));
checked.catch(report);
Promise.try(() => validate(-2) + 1).catch(report);
Promise.resolve({ get then() { return validate(-3); } }).catch(report);
Promise.all({ [Symbol.iterator]() { validate(-4); } }).catch(report);
console.log("still running");
