// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
attempt(() => queueMicrotask());
attempt(() => queueMicrotask(Promise.resolve()));
queueMicrotask(function () { 'use strict'; console.log(arguments.length, String(this)); }, 1);
queueMicrotask(async () => { await 0; console.log('async'); });
Promise.resolve().then(function () { 'use strict'; console.log(String(this), arguments.length); });
