// runtimes: browser
(async () => {
console.log(await (await fetch('data:text/plain,hi')).text());
const url = URL.createObjectURL(new Blob(['blob text'], { type: 'text/plain' })); const r = await fetch(url); console.log(r.headers.get('content-type'), await r.text());
const q = new Request('menu.json', { method: 'post', body: 'x', headers: { A: '1' } }); console.log(q.method, q.headers.get('a'), (await fetch(q)).status, q.bodyUsed);
await fetch('menu.json', { body: 'x' }).catch((e) => console.log(e.message));
await (await fetch('data/note.txt')).json().catch((e) => console.log(e.name));
})();
