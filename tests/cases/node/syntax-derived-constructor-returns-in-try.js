// A primitive result is refused only once the constructor has ended, so its own catch never sees the error.
class InTry extends Object {
  constructor() {
    super();
    try {
      return 0;
    } catch {
      console.log("caught inside");
    }
  }
}
class UsesThis extends Object {
  constructor(result) {
    super();
    this.name = "own";
    return result;
  }
}
for (const make of [() => new InTry(), () => new UsesThis(1), () => new UsesThis(), () => new UsesThis({ name: "other" })]) {
  try {
    console.log(make().name);
  } catch (error) {
    console.log(error.name);
  }
}
