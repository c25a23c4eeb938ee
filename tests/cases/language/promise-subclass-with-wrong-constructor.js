// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
class Lazy extends Promise { constructor() { super(() => {}); } }
attempt(() => new Lazy().then(() => {}));
attempt(() => Lazy.resolve(1));
class Deferred extends Promise { constructor(name) { super(name); } }
attempt(() => new Deferred('x'));
attempt(() => Promise.resolve.call(undefined, 1));
attempt(() => { const { resolve } = Promise; resolve(1); });
attempt(() => [1].map(Promise.resolve));
attempt(() => { const { all } = Promise; all([]); });
attempt(() => { const { reject } = Promise; reject(1); });
attempt(() => Promise.prototype.then.call({}, () => {}));
attempt(() => { const { then } = Promise.resolve(); then(() => {}); });
attempt(() => Promise(() => {}));
attempt(() => new Promise({}));
attempt(() => new Promise(null));
