// runtimes: node browser
class A extends Error { constructor(m) { super(m, { cause: 1 }); this.name = new.target.name } }
const e = new A('x'); console.log(String(e), e.stack.split('\n')[0], e.cause, e instanceof Error, Object.keys(e).join(), Object.prototype.toString.call(e));
function Old(m) { this.message = m; Error.captureStackTrace(this, Old) } Old.prototype = Object.create(Error.prototype); console.log(new Old('o').stack.split('\n')[0]);
console.log(typeof Object.freeze(new Error('f')).stack, Error('n').stack.includes('n'), Object.create(new Error('p')).message);
for (const v of [null, undefined, 1, { a: 1 }, new Proxy({}, { get() { console.log('trap') }, getOwnPropertyDescriptor() { console.log('trap') } })]) try { throw v } catch (c) { console.log(c === v, Object(c) === c && 'stack' in c) }
try { try { null.x } catch (c) { c.message = 'changed'; throw c } } catch (c) { console.log(c.message) }
try { throw new Error(`cannot read property 'a' of undefined`) } catch (c) { console.log(c.message) }
Promise.reject(new TypeError('not a function')).catch(c => console.log(c.message));
new Promise((_, r) => r(TypeError('empty array'))).catch(c => console.log(c.message));
const fail = (C, m) => { throw new C(m) }; try { fail(TypeError, 'not a function') } catch (c) { console.log(c.message) }
Promise.resolve().then(() => undefinedFn()).catch(c => console.log(c.message)).then(() => [].x.y).catch(c => console.log(c.message)).finally(() => (void 0).z).catch(c => console.log(c.message));
Promise.resolve().then(([a]) => a).catch(c => console.log(c.message));
Promise.resolve('{').then(JSON.parse).catch(c => console.log(c.message));
try { new Promise((res) => res()).then(() => {})() } catch (c) { console.log(c.message) }
try { (async () => {})().then.x.y } catch (c) { console.log(c.message) }
try { (function () {})()() } catch (c) { console.log(c.message) }
try { Promise.resolve(1).map(x => x) } catch (c) { console.log(c.message) }
try { [1].forEach(async () => {}).then(() => {}) } catch (c) { console.log(c.message) }
try { const s = 'a'; s.push(1) } catch (c) { console.log(c.message) }
try { const o = { a: [] }; o.a.at(0)?.b.c; o.z?.(); o.a.x(); } catch (c) { console.log(c.message) }
