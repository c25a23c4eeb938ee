// runtimes: node
const util = require('util');
console.log(util.format('%s %d %i %f %j %o %%', 'a', '1.5', 2.9, '3.5x', { a: 1 }, [1]));
console.log(util.styleText('red', 'x'), util.stripVTControlCharacters('\x1b[31mx\x1b[0m'), util.getSystemErrorName(-2));
const old = util.deprecate(() => 1, 'gone', 'DEP1');
process.on('warning', (w) => console.log(w.name, w.code, w.message));
old(); old();
console.log(util.inspect(new Proxy({ a: 1 }, {}), { showProxy: true }), util.inspect('a\nb'), util.isDeepStrictEqual([NaN], [NaN]));
console.log(new util.MIMEType('text/html; charset=utf-8').params.get('charset'));
util.aborted(AbortSignal.abort(), {}).then(() => console.log('aborted'));
