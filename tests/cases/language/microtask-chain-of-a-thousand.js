// runtimes: node node10 browser
let n = 0; setTimeout(() => console.log('timer', n));
let p = Promise.resolve(); for (let i = 0; i < 1000; i++) p = p.then(() => { n++; });
(async () => { while (n < 500) await 0; console.log('half', n); })();
p.then(() => console.log('end', n));
