// runtimes: browser
addEventListener('unhandledrejection', (e) => { console.log('unhandled', e.reason); queueMicrotask(() => console.log('microtask')); if (e.reason === 1) second.catch(() => console.log('caught 2')); if (e.reason === 3) e.promise.catch(() => {}); });
addEventListener('rejectionhandled', (e) => console.log('handled', e.reason));
const first = Promise.reject(1), second = Promise.reject(2);
(async () => { await null; throw 3; })();
postMessage(0); onmessage = () => { console.log('message'); setTimeout(() => console.log('timer from message')); };
setTimeout(() => { setTimeout(() => console.log('before')); first.catch(() => {}); setTimeout(() => console.log('after')); }, 60);
