// runtimes: node browser
const f = (cb = async () => await 'd') => cb();
class A { static p = (async () => await 'static')(); q = async function* () { yield await 'field'; }; static async #priv() { return 'priv'; } static go() { return A.#priv(); } }
f().then(console.log); A.p.then(console.log); new A().q().next().then((r) => console.log(r.value)); A.go().then(console.log);
