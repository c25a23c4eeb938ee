// runtimes: node node10 browser
var of = [1], get = 2, set = 3, async = (x) => x, let_ = 4, using = 5, as = 6;
for (of of of) console.log(of);
const o = { get, set, async, await: 1, yield: 2, class: 3, get get() { return 7; }, async async() {}, new() { return 8; } };
console.log(o.get, o.new(), async(9), async (10), using, as);
class K { static static() { return 's'; } get() { return 'g'; } async() { return 'a'; } static async *async() {} }
console.log(K.static(), new K().get(), new K().async());
