// runtimes: node browser
const get = async () => ({ json: async () => ({ items: null }) });
const report = (p) => p.catch((e) => console.log(e.name + ': ' + e.message));
report((async () => { const res = get(); await res.json(); })());
report((async () => { const data = (await get()).json(); data.items.length; })());
report((async () => { const { items } = await (await get()).json(); for (const x of items); })());
report((async () => { const { items } = await (await get()).json(); items.map(String); })());
report((async () => { const { items: [first] } = await (await get()).json(); })());
report((async () => { const [a, b] = Promise.all([1, 2]); })());
report((async () => { const { a } = await Promise.resolve(null); })());
report((async () => { await (await get()).json().items.at(0); })());
