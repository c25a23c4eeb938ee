// runtimes: node node10 browser
const first = () => new Promise((resolve) => { console.log(3); const p = new Promise((resolve) => { console.log(7); setTimeout(() => { console.log(5); resolve(6); }, 0); resolve(1); }); resolve(2); p.then(console.log); });
first().then(console.log); console.log(4);
Promise.resolve('1').then((r) => console.log(r)).finally(() => console.log('finally')); Promise.resolve('2').finally(() => { console.log('finally2'); return 'x'; }).then((r) => console.log('after', r));
