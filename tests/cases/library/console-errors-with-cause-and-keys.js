// runtimes: node
const strip = (error, stack = `${error.name}: ${error.message}`) => Object.assign(error, { stack });
class HttpError extends Error {}
class Named extends Error { name = 'Named'; }
class Odd extends Error {}
const framed = strip(new Error('framed'), 'Error: framed\n    at somewhere (file.js:1:1)');
console.log(strip(new Error('a', { cause: 'text' })), strip(new Error('b', { cause: framed })));
console.log(strip(new HttpError('c')), strip(new Named('d')), strip(new Odd('e')));
console.log(strip(new AggregateError([framed, 1], 'f')), { inner: framed }, [framed]);
console.log(Object.assign(framed, { code: 'E', details: { a: 1 } }));
console.log(Promise.allSettled([]), [{ status: 'rejected', reason: strip(new TypeError('g')) }]);
Error.stackTraceLimit = 0;
console.log(new RangeError('no frames'), new HttpError('mine'), [new Error('')], new Error('two\nlines'));
