// runtimes: node node10 browser
const fetchUser = async () => undefined;
const report = (p) => p.catch((e) => console.log(e.name + ': ' + e.message));
report((async () => { const user = await fetchUser(); return user.name; })());
report((async () => (await fetchUser()).name)());
report((async () => { const { name } = await fetchUser(); })());
report((async () => { await fetchUser().json(); })());
report((async () => { (await 5)(); })());
report((async () => { const res = await {}; await res.json(); })());
report(fetchUser().then(({ data }) => data));
report(fetchUser().then((user) => { user.name = 1; }));
