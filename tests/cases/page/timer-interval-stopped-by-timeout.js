// runtimes: browser
let n = 0; const id = setInterval(() => n++, 25);
setTimeout(() => { clearInterval(id); console.log('ticks', n); }, 110);
setTimeout(() => { let m = 0; const i = setInterval(() => m++, 20); setTimeout(() => { clearInterval(i); console.log('second', m); }, 55); }, 150);
