// runtimes: node node10 browser
const light = (c, ms) => new Promise((r) => setTimeout(() => { console.log(c); r(); }, ms));
let rounds = 0; const step = () => light('red', 30).then(() => light('green', 20)).then(() => light('yellow', 10)).then(() => ++rounds < 2 && step());
step().then((v) => console.log('stop', v));
