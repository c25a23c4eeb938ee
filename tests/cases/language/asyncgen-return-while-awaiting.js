// runtimes: node browser
async function* g() { try { await new Promise((r) => setTimeout(r, 10)); console.log('woke'); yield 1; yield 2; } finally { console.log('cleanup'); } }
const it = g(); it.next().then((r) => console.log('next', r.value)); it.return('bye').then((r) => console.log('return', r.value)); it.next().then((r) => console.log('after', r.done));
