// runtimes: node
const frames = (error, count) => error.stack.split('\n').slice(0, count + 1).map((line) => line.replace(/[^ (]*\.js/, 'FILE')).join('\n');
const show = (count, fn) => { try { fn(); } catch (e) { console.log(frames(e, count)); } };
function inner() { throw new Error('plain'); }
function outer(...values) { inner(values.join(), String(1)); }
show(3, () => outer());
class Cart {
  constructor() { this.add(); }
  add() { [1].forEach(function each() { null.size; }); }
  static make() { return new Cart(); }
}
show(5, Cart.make.bind(Cart));
const tools = { use() { missing; } };
show(1, () => tools.use());
show(2, () => { const é = '中文'; JSON.parse(é); });
console.log(frames(new RangeError(), 1));
class HttpError extends Error { constructor() { super('late name'); this.name = 'HttpError'; } }
console.log(frames(new HttpError(), 1));
const target = { name: 'Own', message: 'captured' };
(function keep() { (function skip() { Error.captureStackTrace(target, skip); })(); })();
console.log(frames(target, 1), Object.keys(target));
const changed = new Error('first');
changed.message = 'second';
console.log(frames(changed, 0));
changed.stack = 'replaced';
console.log(changed.stack, Object.keys(changed), Object.getOwnPropertyNames(changed).sort());
Error.stackTraceLimit = 0;
console.log(new Error('bare').stack);
Error.stackTraceLimit = 10;
const before = Error.prepareStackTrace;
Error.prepareStackTrace = (error, sites) => sites.slice(0, 1).map((s) => [error.message, s.getFunctionName(), s.getLineNumber(), s.getColumnNumber(), __filename.endsWith(s.getFileName())].join());
(function custom() { console.log(new Error('hook').stack); })();
Error.prepareStackTrace = before;
show(0, () => { const again = () => again(); again(); });
