// runtimes: node browser
class HttpError extends Error { constructor(m, o) { super(m, o); this.name = 'HttpError'; } }
const e = new HttpError('bad', { cause: new TypeError('root') });
console.log(String(e), String(e.cause), e.stack.split('\n')[0], Object.keys(e).join(), JSON.stringify(e));
console.log(Object.getOwnPropertyNames(new Error('m')).join());
console.log(JSON.stringify(new Error('m'), ['message', 'name']), Object.prototype.toString.call(e));
const agg = new AggregateError([1], 'many');
console.log(Object.getOwnPropertyNames(agg).join(), Error.isError(agg));
