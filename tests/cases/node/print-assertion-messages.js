// A failed assertion says what differed.
const assert = require("node:assert");
const attempts = [
  () => assert.equal(1, 2),
  () => assert.strictEqual(1, "1"),
  () => assert.strictEqual("hello world", "hello there"),
  () => assert.deepStrictEqual({ order: ["tick", "timer"] }, { order: ["tick", "promise", "timer"] }),
  () => assert.ok(1 > 2),
  () => assert.throws(() => {}, TypeError),
  () => assert.rejects(Promise.reject(new Error("late")), { message: "early" }),
];
(async () => {
  for (const attempt of attempts) {
    try {
      await attempt();
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
})();
