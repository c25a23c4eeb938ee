// runtimes: browser
fetch('http://').catch((e) => console.log(e.name));
Promise.resolve().then(() => console.log('tick 1')).then(() => console.log('tick 2'));
Promise.race([fetch('slow'), new Promise((_, no) => setTimeout(no, 10, new Error('timeout')))]).catch((e) => console.log(e.message));
fetch(new Request('data/note.txt', { headers: { a: '1' } })).then((r) => { console.log(r.type, r.redirected, r.statusText, r.headers.get('content-type')); return Promise.all([r.text(), r.text().catch((e) => e.message)]); }).then((all) => console.log(all.join('|')));
