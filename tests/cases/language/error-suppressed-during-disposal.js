// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
const failing = { [Symbol.dispose]() { throw new Error('closing'); } };
attempt(() => { using file = failing; throw new Error('body'); });
attempt(() => { using file = {}; });
attempt(() => { using file = 5; });
attempt(() => { throw new SuppressedError(1, 2); });
