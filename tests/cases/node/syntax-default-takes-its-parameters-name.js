function run(callback = () => {}, Kind = class {}, kept = function own() {}, { nested = () => {} } = {}) {
  console.log(callback, Kind, kept, nested, `${callback}`, run.length);
}
run();
((done = async function () {}) => console.log(done.name))();
new (class { static made = 0; id = ++this.constructor.made; constructor(make = () => this.id) { console.log(make.name, make()); } })();
