// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
const chain = (path) => new Proxy(() => {}, { get: (_, k) => k === 'then' ? (ok) => ok(path.join('.')) : chain([...path, String(k)]), apply: () => chain([...path, '()']) });
(async () => console.log(await chain([]).users.find().limit()))(); ticks(3);
