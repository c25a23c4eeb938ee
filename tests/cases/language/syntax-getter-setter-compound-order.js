// runtimes: node node10 browser
const o = { get a() { console.log('get'); return this._; }, set a(v) { console.log('set', v); this._ = v; }, _: 1 };
const at = () => (console.log('object'), o);
at().a += (console.log('right'), 1); at().a++; [at().a] = [5]; ({ x: at().a = 6 } = {}); (async () => { at().a += await 1; })();
