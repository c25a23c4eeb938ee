// runtimes: node node10 browser
const ticks = (n, i = 1) => Promise.resolve().then(() => { console.log('tick ' + i); if (i < n) ticks(n, i + 1); });
new Promise(async (resolve) => { console.log('in'); await 1; resolve('ok'); console.log('after'); }).then(console.log);
new Promise((resolve) => { resolve(); throw new Error('ignored'); }).then(() => console.log('kept'));
new Promise((resolve) => resolve(new Promise((_, no) => no('inner')))).catch(console.log);
ticks(4);
