class DefaultMap extends Map {}
class Mapper extends Map {}
class PromiseLike extends Promise {}
class Pattern extends RegExp {}
console.log(new DefaultMap(), new Mapper(), PromiseLike.resolve(1), new Pattern("a"), JSON.parse('{"__proto__":1}'));
