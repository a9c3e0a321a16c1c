const say = (value) => (console.log("evaluated", value), value);
const shop = {
  name: "shop",
  list: [1, 2],
  none: null,
  self() { return this; },
  who() { return this?.name; },
};
console.log(shop?.list?.map((n) => n * 2)?.[1], shop.none?.[say(1)].a(say(2)), shop.none?.a.b.c);
console.log(shop.who?.(), shop?.who(), (shop.who)?.(), (shop?.who)(), (shop?.who)?.(), (0, shop.who)?.call(shop));
console.log(shop?.self()?.self?.().who?.(), shop.missing?.(say(3)).x, shop?.["who"]?.(), shop
  // A comment between links.
  ?.list /* ?. */ ?.length);
console.log(delete shop?.name, delete shop.none?.a, shop.name, typeof shop?.list, (shop?.list).length);
console.log(shop?.list[shop?.list?.[0]], shop.none?.a ?? "default", !shop?.none, 1?.toFixed(1), (() => 7)?.());
class Base { hello() { return this.word; } }
class Child extends Base {
  word = "hi";
  #secret() { return this.word; }
  hello(other) { return [super.hello?.(), super.nothing?.(), this.#secret?.(), other?.#secret(), other?.word]; }
}
console.log(...new Child().hello(), ...new Child().hello(new Child()));
function* steps() { return shop?.list?.[yield]?.toString(yield); }
const running = steps();
console.log(running.next().done, running.next(1).done, running.next(2).value);
(async () => console.log((await shop)?.list?.at(await 1), shop.none?.[await say(4)]))();
Promise.resolve(5)?.then?.(console.log);
