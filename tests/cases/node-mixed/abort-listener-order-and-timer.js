// runtimes: node
const ac = new AbortController(); const { setTimeout: sleep } = require('timers/promises');
sleep(100, 0, { signal: ac.signal }).catch(() => console.log('sleep rejected'));
require('events').once(ac.signal, 'abort').then(() => console.log('once'));
ac.signal.addEventListener('abort', (e) => { console.log('listener'); e.stopImmediatePropagation(); });
require('events').addAbortListener(ac.signal, () => console.log('cannot be stopped'));
ac.signal.addEventListener('abort', () => console.log('stopped'));
ac.abort(); process.nextTick(() => console.log('tick'));
