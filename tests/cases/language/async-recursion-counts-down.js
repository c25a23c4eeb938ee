// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
async function down(n) { console.log('in', n); if (n) await down(n - 1); console.log('out', n); }
async function tail(n) { return n ? tail(n - 1) : 'tail'; }
down(3); tail(3).then(console.log);
ticks(9);
