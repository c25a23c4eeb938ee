// runtimes: node node10 browser
let balance = 100;
async function withdraw(n) { const seen = balance; await null; if (seen >= n) { balance = seen - n; console.log('took', n); } }
Promise.all([withdraw(70), withdraw(60)]).then(() => console.log(balance));
