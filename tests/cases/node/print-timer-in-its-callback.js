const { inspect } = require("util");
const fields = (timer) => inspect(timer).match(/_idle(Prev|Next).*|_destroyed.*|Symbol\(refed.*/g).join(" ");
const once = setTimeout(function () {
  console.log(fields(this));
  const again = setInterval(function () {
    console.log(fields(this), fields(once));
    clearInterval(again);
    setImmediate(function () {
      console.log(fields(this));
    });
  }, 5);
}, 5);
console.log(fields(once));
