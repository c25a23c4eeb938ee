// runtimes: node
const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const EventEmitter = require('events');
const [user, trace] = [new AsyncLocalStorage(), new AsyncLocalStorage({ defaultValue: 'none' })];
const log = (where) => console.log(where, user.getStore(), trace.getStore());
const bus = new EventEmitter();
let restore, resolve;
const gate = new Promise((r) => (resolve = r));
user.run('ann', () => trace.run(1, () => {
  bus.on('x', () => log('plain listener'));
  bus.on('x', AsyncResource.bind(() => log('bound listener')));
  restore = AsyncLocalStorage.snapshot();
  gate.then(() => log('then'));
  queueMicrotask(() => log('microtask'));
  Promise.resolve({ then(r) { log('thenable'); r(); } });
  (async () => { for await (const x of require('stream').Readable.from([1])) log('stream'); log('after stream'); })();
}));
user.run('bob', () => { bus.emit('x'); resolve(); restore(log, 'snapshot'); });
try { user.run('cat', () => { throw new Error(); }); } catch { log('after a throw'); }
setTimeout(() => { user.enterWith('dan'); log('entered'); process.nextTick(log, 'tick'); }, 10);
setTimeout(() => log('next timer'), 10);
user.run('eve', () => { trace.enterWith(2); });
log('enterWith inside run');
