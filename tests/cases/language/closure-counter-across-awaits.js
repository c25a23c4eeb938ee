// runtimes: node node10 browser
const make = () => { let n = 0; return async () => { const mine = ++n; await 0; return mine + '/' + n; }; }; const c = make();
Promise.all([c(), c(), c()]).then((v) => console.log(v.join()));
