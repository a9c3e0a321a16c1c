class User {
  static count = 0;
  static #serial = 100;
  static next() {
    return User.#serial++;
  }
  kind = "user";
  id = ++User.count
  #secret = User.next();
  empty;
  "two words" = this.id * 2;
  greet = () => `${this.kind} ${this.#secret}`;
  describe() {
    return "described";
  }
}
class Admin extends User {
  kind = this.kind + "+admin";
  rank = this.constructor.count++;
  inherited = () => super.describe();
}
class Guest extends User {
  number = User.count++;
  constructor(name) {
    const start = () => super();
    start();
    this.name = `${name} ${this.number}`;
  }
}
class Ticket {
  static issued = 0;
  number = ++Ticket.issued;
  constructor(owner) {
    this.label = `${owner} ${this.number}`;
  }
}
const [user, admin] = [new User(), new Admin()];
console.log(Object.keys(user).join(), user.id, user["two words"], user.greet(), user.greet.name);
console.log(admin.kind, admin.rank, Admin.count, admin.inherited(), admin.greet());
console.log(new Guest("kim").name, new Ticket("lee").label, User.length, Admin.length);

const Seat = class {
  id = ++Seat.count;
  [Symbol.toStringTag] = "Seat";
  constructor(name = `seat ${Seat.count}`, { copy = this.id } = {}) {
    this.name = `${name} ${copy}`;
  }
};
Seat.count = 0;
console.log(new Seat().name, String(new Seat("given")), Seat.count);
