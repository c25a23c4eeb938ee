// runtimes: node
const cases = [
  (o, k) => o[k].x, (o, k) => o[k][k], (o, k) => o[k](), (o, k) => { o[k][`a${k}`] = 1; }, (o, k) => k in o[k],
  (o, k) => delete o[k][k], (o, k) => [...o[k]], (o, k) => o[k + 'b'].c(), (o, k) => new o[k](), (o, k) => { const { z } = o[k]; },
  (o, k) => { 'use strict'; delete Object.freeze({ a: 1 })[k]; }, (o, k) => { for (const x of o[k]); }, (o, k) => [...[1], ...o][k],
  (o, k) => { 'use strict'; Object.freeze(o)[k] = 1; }, (o, k) => o?.[k]?.[k].q ?? o[k].q,
];
for (const f of cases) try { f({}, 'a'); console.log('fine'); } catch (e) { console.log(e.message); }
