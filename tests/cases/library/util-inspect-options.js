// runtimes: node
const util = require('util');
const value = { z: 1, a: [1, 'two', { b: { c: { d: null } } }], get g() { return 5; }, m: new Map([[2, 1], [1, 2]]), n: 1234567.891 };
for (const options of [{ depth: 0 }, { depth: null }, { depth: -1 }, { colors: true }, { compact: false }, { compact: true }, { compact: 1 },
  { breakLength: Infinity }, { breakLength: 20 }, { sorted: true }, { getters: true }, { maxArrayLength: 1 }, { maxStringLength: 2 },
  { numericSeparator: true }, { showHidden: true }]) console.log(util.inspect(value, options));
console.log(util.inspect(value, false, 0), util.inspect(new Proxy({}, {}), { showProxy: true }));
class Box {
  constructor(value) { this.value = value; }
  [util.inspect.custom](depth, options, inspect) { return `Box<${inspect(this.value, options)}> ${depth} ${options.stylize('s', 'special')}`; }
}
console.log(new Box({ a: 1 }), [new Box(1)], { [util.inspect.custom]: () => ({ other: true }) }, { a: { [util.inspect.custom]: () => 'x\ny' } });
util.inspect.defaultOptions.depth = 0;
console.log({ a: { b: 1 } }, util.format('%O', [[1]]), util.inspect([[1]]));
