// runtimes: node browser
const src = (name) => ({ [Symbol.asyncIterator]: () => ({ next: async () => ({ value: name }), return() { console.log('close', name); return Promise.resolve().then(() => ({})) } }) });
(async () => { for await (const v of src('ret')) return console.log('r'); })().then(() => console.log('ret done'));
(async () => { o: for (const k of [1]) for await (const v of src('cont')) continue o; console.log('cont done') })();
(async () => { try { for await (const { a: { b } } of src('pattern')); } catch (e) { console.log('pattern', e.name) } })();
(async () => { try { for await (const v of { [Symbol.asyncIterator]: () => ({ next: () => ({}), return() { throw 'from return' } }) }) throw 'from body' } catch (e) { console.log(e) } })();
(async () => { for await (const v of [1, 2]) break; console.log('array break') })();
(async () => { try { for await (const v of [1]) throw 'array throw' } catch (e) { console.log(e) } })();
(async () => { try { for await (const v of { [Symbol.asyncIterator]: () => ({ next: () => ({}) }) }) throw 'no return' } catch (e) { console.log(e) } })();
(async () => { var v; for await (v of 'ab') var w = v; console.log(v, w) })();
let chain = Promise.resolve(); for (let tick = 1; tick <= 14; tick++) chain = chain.then(() => console.log("tick", tick));
