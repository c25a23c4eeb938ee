// runtimes: node
const util = require('util');
util.callbackify(async () => { throw null; })((error) => console.log(error.code, error.reason));
util.promisify((done) => { done(null, 1, 2); done(new Error('ignored')); })().then(console.log);
util.promisify(setTimeout)(5, 'slept').then(console.log);
util.promisify(require('fs').exists)(__filename).then(console.log);
console.log(util.promisify(function load(a, b) {}).name, util.format('%s', Symbol('s')), util.styleText('red', 'x'), util.types.isPromise({ then() {} }));
console.log(util.getSystemErrorName(-2), util.parseArgs({ args: ['-v'], options: { verbose: { type: 'boolean', short: 'v' } } }).values);
