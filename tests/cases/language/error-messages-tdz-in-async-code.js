// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
const report = (p) => p.catch((e) => console.log(e.name + ': ' + e.message));
report((async () => later)());
report((async () => { await 0; return later; })().then((v) => { throw new Error('fine ' + v); }));
report(new Promise(() => self2.then())); 
const later = 1; const self2 = 2;
attempt(() => { for (const x of [x]); });
attempt(() => { switch (1) { case 0: let z; case 1: z = 1; } });
attempt(() => { for (const i = 0; i < 1; i++); });
attempt(() => { class A extends A {} });
