// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
attempt(() => { 'use strict'; Object.freeze({ a: 1 }).a = 2; });
attempt(() => { 'use strict'; const o = Object.freeze({}); o.b = 2; });
attempt(() => { 'use strict'; const o = Object.freeze({ a: 1 }); delete o.a; });
attempt(() => Object.freeze([1]).push(2));
attempt(() => Object.freeze([2, 1]).pop());
attempt(() => { 'use strict'; const s = 'abc'; s[0] = 'x'; });
attempt(() => { 'use strict'; const n = 5; n.x = 1; });
attempt(() => Object.defineProperty(Object.freeze({ a: 1 }), 'a', { value: 2 }));
attempt(() => Object.defineProperty({}, 'a', { value: 2, get() {} }));
attempt(() => Object.setPrototypeOf(Object.preventExtensions({}), {}));
attempt(() => { const a = {}, b = Object.create(a); Object.setPrototypeOf(a, b); });
attempt(() => Object.create(5));
