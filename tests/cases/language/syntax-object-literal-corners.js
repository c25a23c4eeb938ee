// runtimes: node node10 browser
const k = 'k', v = 1;
const o = { v, [k + 1]() {}, get [k]() { return 2; }, set [k](x) { console.log('set', x); }, *[Symbol.iterator]() { yield 1; }, async *ag() {}, 'a-b': async function () {}, 0: () => {}, __proto__: { inherited: true }, f: class {}, };
o.k = 3; console.log(o.k1.name, o['a-b'].name, o[0].name, o.f.name, o[Symbol.iterator].name, [...o][0], o.inherited, Object.keys(o).join());
