// runtimes: browser
const [a, b] = [new BroadcastChannel('c'), new BroadcastChannel('c')];
a.onmessage = () => console.log('never'); b.onmessage = (e) => console.log('broadcast', e.data);
setTimeout(() => { a.postMessage(1); setTimeout(() => console.log('timer')); Promise.resolve().then(() => console.log('microtask')); }, 50);
