// An arrow inside an arrow still has the `this` of the method around both.
class Kettle {
  litres = 2;
  boil() {
    return new Promise((resolve) => {
      setTimeout(() => resolve(this.litres), 10);
    });
  }
}
const shelf = {
  cups: 3,
  count() {
    return () => () => this.cups;
  },
};
new Kettle().boil().then((litres) => console.log("boiled", litres));
console.log("cups", shelf.count()()());
