// runtimes: node node10 browser
let done = false, n = 0; setTimeout(() => { done = true; }, 45);
(async () => { while (!done) { n++; await new Promise((r) => setTimeout(r, 30)); } console.log('polled', n); })();
