// runtimes: node node10 browser
const a = async x => async y => await x + await y, b = () => () => ({}), c = (x) => (x, 1), d = async () => ({ a: await 1 }).a;
const e = true ? x => x : y => y, f = (() => {}, 5), g = () => void 0, h = x => x ? y => 1 : z => 2;
a(1).then((k) => k(2)).then(console.log); d().then(console.log);
console.log(typeof b()(), c(0), e(3), f, g(), h(0)());
for (var k = () => ('a' in {}), i = 0; i < 1; i++) console.log(k());
