// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
async function f(a = (() => { throw new Error('param'); })()) { console.log('body'); }
f().catch((e) => console.log('rejected', e.message));
async function g({ id }) {}
g().catch((e) => console.log(e.message));
async function* h({ id }) {}
attempt(() => h());
const k = async ([first]) => first;
k(null).catch((e) => console.log(e.name));
