// runtimes: node node10 browser
setTimeout(() => console.log('timer'), 5);
async function f() { await Promise.reject('oops'); console.log('never'); }
f().then(() => console.log('never'));
Promise.resolve().then(() => console.log('a')).then(() => console.log('b')).then(() => console.log('c'));
