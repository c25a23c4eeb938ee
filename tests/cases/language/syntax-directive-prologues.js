// runtimes: node node10 browser
function a() { 'use\x20strict'; return this === undefined; } function b() { 'other'; "use strict"; return this === undefined; } function c() { ('use strict'); return this === undefined; } function d() { 'use strict'
.length; return this === undefined; } const e = () => 'use strict'; async function f() { // note
'use strict'; return this === undefined; }
console.log(a(), b(), c(), d(), e()); f().then(console.log);
