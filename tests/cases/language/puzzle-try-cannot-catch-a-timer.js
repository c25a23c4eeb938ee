// runtimes: node node10 browser
try { setTimeout(() => { throw new Error('later'); }, 0); } catch (e) { console.log('caught'); }
setTimeout(() => console.log('second'), 0);
new Promise((ok) => setTimeout(ok, 20)).then(() => console.log('third'));
console.log('end');
