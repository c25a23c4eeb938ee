// runtimes: node browser
class A { static #n = 0; #v = ++A.#n; get #g() { return this.#v; } set #g(x) { this.#v = x; } static is(o) { return #v in o; } async bump() { this.#g += await 1; return this.#g; } *#gen() { yield this.#v; } all() { return [...this.#gen()]; } 'x y' = 1; static async; get; set; static }
const a = new A(); a.bump().then((v) => console.log(v, a.all().join(), A.is(a), A.is({}), Object.keys(a).join()));
