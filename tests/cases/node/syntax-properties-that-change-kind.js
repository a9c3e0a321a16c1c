const lazy = {
  get value() {
    delete this.value;
    return (this.value = () => "called");
  },
};
for (let i = 0; i < 3; i++) console.log(typeof lazy.value);

function Dog() {}
Dog.prototype.bark = () => "bark";
Dog.prototype.sit = () => "sit";
Dog.prototype.run = () => "run";
const dog = new Dog();
const show = () => console.log(dog.bark?.(), dog.sit(), dog
  ?. /* spaced */ run());
show();
delete Dog.prototype.bark;
show();
Object.defineProperty(Dog.prototype, "sit", { get: () => () => "sit by getter" });
show();
