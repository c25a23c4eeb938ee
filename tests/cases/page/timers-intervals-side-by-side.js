// runtimes: browser
const start = (name, ms, rounds) => { let n = 0; const id = setInterval(() => { console.log(name, ++n); if (n === rounds) clearTimeout(String(id)); }, ms); };
start('a', 40, 4); start('b', 80, 2);
setTimeout(() => console.log('timeout 80'), 80); setTimeout(() => console.log('timeout 120'), 120);
