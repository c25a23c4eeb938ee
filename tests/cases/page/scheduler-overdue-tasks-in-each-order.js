// runtimes: browser
const block = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
const T = (ms) => setTimeout(() => console.log('timer', ms), ms), P = (delay, priority) => scheduler.postTask(() => console.log('task', delay, priority), { delay, priority });
setTimeout(() => { console.log('-'); P(10); T(20); P(30); T(40); block(60); }, 50);
setTimeout(() => { console.log('-'); T(40); P(30); T(20); P(10); block(60); }, 200);
setTimeout(() => { console.log('-'); T(10); P(20); T(30); P(40); block(60); }, 350);
setTimeout(() => { console.log('-'); P(40); T(30); P(20); T(10); block(60); }, 500);
setTimeout(() => { console.log('-'); P(20); T(20); P(20); T(20); }, 650);
