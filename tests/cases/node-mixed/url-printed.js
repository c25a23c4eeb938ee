// runtimes: node node10
const u = new URL('../b?x=1&y=a b#h', 'https://me:pw@example.com:8080/a/c/');
u.searchParams.append('z', 'é');
console.log(u);
console.log(u.searchParams, JSON.stringify({ u }));
try { new URL('nope'); } catch (e) { console.log(e.code, e.message, e.input); }
console.log(require('url').parse('/p?a=1&a=2', true));
