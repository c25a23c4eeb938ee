// runtimes: node browser
const nothing = async () => undefined;
const report = (p) => p.catch((e) => console.log(e.name + ': ' + e.message));
report((async () => { const [a] = await nothing(); })());
report((async () => { const [a] = await Promise.resolve({}); })());
report((async () => { const [a] = nothing(); })());
report((async () => { for (const x of await nothing()); })());
report((async () => { for (const x of nothing()); })());
report(nothing().then(([a]) => a));
report(Promise.resolve(5).then(([a]) => a));
report(Promise.resolve({}).then(({ a: { b } }) => b));
report(Promise.resolve(null).then((list) => [...list]));
