// runtimes: node node10 browser
const Native = Promise;
Promise = function Fake() { console.log('fake'); }; Promise.resolve = () => console.log('fake resolve');
async function* g() { yield 1; }
(async () => { console.log(await 1); for await (const x of g()) console.log(x); for await (const x of [2]) console.log(x); })().then(() => console.log('done'));
console.log((async () => {})() instanceof Native);
