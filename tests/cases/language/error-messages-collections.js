// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
attempt(() => new Map([1]));
attempt(() => new Set(5));
attempt(() => Map());
attempt(() => new WeakMap().set('k', 1));
attempt(() => new WeakSet().add(1));
attempt(() => [].reduce((a, b) => a + b));
attempt(() => [1].map());
attempt(() => [1].forEach('x'));
attempt(() => [2, 1].sort(1));
attempt(() => Array.from(undefined));
attempt(() => Object.fromEntries([1]));
attempt(() => { const { get } = new Map(); get(1); });
attempt(() => new Proxy(new Map(), {}).get(1));
attempt(() => [1].with(5, 0));
attempt(() => 'a'.replaceAll(/a/, ''));
attempt(() => Math.max.apply(null, 5));
attempt(() => Math.max(...undefined));
