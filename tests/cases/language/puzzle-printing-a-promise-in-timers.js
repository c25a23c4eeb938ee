// runtimes: node node10
const a = new Promise((r) => setTimeout(r, 10, 'success')), b = a.then(() => { throw 'error'; }); b.catch(() => {});
console.log('a', a); console.log('b', b); setTimeout(() => console.log(a, b), 40);
