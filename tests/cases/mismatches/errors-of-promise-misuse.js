// runtimes: node browser
const tell = (promise) => promise.catch((error) => console.log(error.name + ': ' + error.message));
const one = Promise.resolve(1);
tell(Promise.all(one, one));
tell(Promise.race());
tell(Promise.any([]));
tell(Promise.allSettled({ a: one }));
const self = one.then(() => self);
tell(self);
tell((async () => { for await (const x of one) x; })());
tell((async () => { const [a] = await one; })());
tell((async () => { await one.json(); })());
tell((async () => (await one).json())());
tell((async () => { const { data } = await undefined; })());
tell((async () => { for (const x of (async function* () {})()) x; })());
