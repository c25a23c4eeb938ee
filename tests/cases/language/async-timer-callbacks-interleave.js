// runtimes: node node10 browser
setTimeout(async () => { console.log('a1'); await 0; console.log('a2'); await 0; console.log('a3'); });
setTimeout(async () => { console.log('b1'); await 0; console.log('b2'); });
