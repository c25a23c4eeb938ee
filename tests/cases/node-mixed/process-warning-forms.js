// runtimes: node node10
process.on('warning', (w) => console.log(w.name, w.message, w.code, w.detail));
process.emitWarning('one', { code: 'C1', detail: 'more' });
process.emitWarning(new RangeError('two'));
const e = new (require('events'))();
for (let i = 0; i < 11; i++) e.on('x', () => {});
new Buffer(1);
Promise.resolve().then(() => console.log('promise'));
