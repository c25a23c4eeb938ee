// runtimes: node node10 browser
let n = 0; const id = setInterval(() => { console.log('interval', ++n); if (n === 2) Promise.resolve().then(() => { clearInterval(id); console.log('cleared'); }); }, 15);
