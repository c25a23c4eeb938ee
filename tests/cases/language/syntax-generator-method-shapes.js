// runtimes: node browser
const o = { *a() { yield 1; }, async *[Symbol.asyncIterator]() { yield* this.a(); }, async * 'q r'() {}, async get() { return 'get'; }, get async() { return 'async'; } };
class C { x = 1
  ;*g() { yield this.x }
  static async *[`s${1}`]() { yield 's' } }
(async () => { for await (const v of o) console.log(v, await o.get(), o.async, ...new C().g(), (await C.s1().next()).value); })();
