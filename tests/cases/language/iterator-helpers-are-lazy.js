// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
function* n() { try { for (let i = 0; ; i++) { console.log('make', i); yield i; } } finally { console.log('closed'); } }
console.log(n().filter((x) => x % 2).map((x) => x * 10).take(2).toArray().join());
Promise.all(n().take(2).map(async (x) => x)).then((v) => console.log(v.join()));
attempt(() => n().take(-1));
attempt(() => n().map(1));
