// runtimes: browser
const o = { setTimeout, raf: requestAnimationFrame, q: queueMicrotask };
for (const k in o) try { o[k](() => console.log('ran', k)); } catch (e) { console.log(e.message); }
console.log(typeof setImmediate, typeof process, typeof global, typeof require, setTimeout.length, String(setTimeout));
setTimeout(function () { 'use strict'; console.log(this === window); });
