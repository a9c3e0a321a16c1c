// A derived constructor may return an object or nothing, but not a primitive.
class Base {}
class Derived extends Base {
  constructor() {
    super();
    return 0;
  }
}
try {
  console.log(new Derived());
} catch (error) {
  console.log(error.name);
}
