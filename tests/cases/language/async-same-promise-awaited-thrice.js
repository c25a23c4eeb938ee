// runtimes: node node10 browser
let go; const gate = new Promise((r) => { go = r; });
['a', 'b'].forEach(async (n) => { await gate; console.log(n, 1); await gate; console.log(n, 2); });
gate.then(() => console.log('then'));
setTimeout(() => { go(); console.log('opened'); });
