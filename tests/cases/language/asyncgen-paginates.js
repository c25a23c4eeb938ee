// runtimes: node node10 browser
const page = async (n) => ({ items: [n + 'a', n + 'b'], next: n < 2 ? n + 1 : null });
async function* all() { for (let n = 1; n; ) { console.log('fetch', n); const p = await page(n); yield* p.items; n = p.next; } }
(async () => { for await (const x of all()) { console.log(x); if (x === '2a') break; } console.log('stop'); })();
