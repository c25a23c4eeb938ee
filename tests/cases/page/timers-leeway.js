// runtimes: browser
const block = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
let t0; const at = () => '';
const T = (ms) => setTimeout(() => console.log('T' + ms), ms), P = (delay, priority) => scheduler.postTask(() => console.log('P' + delay), { delay, priority });
const steps = [
() => { P(10); [11,13,15,17,19,21].forEach(T); },
() => { P(10); [11,13,15,17,19,21].forEach(T); block(40); },
() => { P(50); [48,51,53,55,57,59,61].forEach(T); },
() => { P(50); [48,51,53,55,57,59,61].forEach(T); block(80); },
() => { T(40); block(30); [12,14,16,20].forEach(T); },
() => { T(40); block(30); [12,14,16,20].forEach(T); block(40); },
() => { AbortSignal.timeout(10).onabort = () => console.log('A10'); [11,13,15,17,19,21].forEach(T); },
() => { P(10, 'user-blocking'); [11,13,15,17,19,21].forEach(T); },
() => { P(28); [30, 31, 32, 33, 35, 37].forEach(T); },
];
steps.forEach((s, i) => setTimeout(() => { console.log('-'); s(); }, 100 + i * 150));
