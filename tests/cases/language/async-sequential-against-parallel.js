// runtimes: node node10 browser
const wait = (ms, v) => new Promise((r) => setTimeout(r, ms, v));
(async () => { console.log(await wait(40, 's1'), await wait(40, 's2')); })();
(async () => { const a = wait(60, 'p1'), b = wait(20, 'p2'); console.log(await a, await b); })();
