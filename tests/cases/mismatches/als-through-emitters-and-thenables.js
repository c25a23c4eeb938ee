// runtimes: node
const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const { EventEmitter, once } = require('events');
const als = new AsyncLocalStorage();
const bus = new EventEmitter();
const say = (what) => () => console.log(what, als.getStore());
als.run('A', () => {
  bus.on('go', say('plain')).on('go', AsyncResource.bind(say('bound')));
  once(bus, 'go').then(say('once'));
  const timer = setTimeout(say('refreshed'), 5);
  als.run('B', () => timer.refresh());
  (async () => { await { then(done) { say('thenable')(); done(); } }; say('after')(); })();
  Promise.reject(1);
});
process.on('unhandledRejection', say('rejection')).on('exit', say('exit'));
als.run('C', () => bus.emit('go'));
setTimeout(() => { als.enterWith('D'); queueMicrotask(say('entered')); }, 30);
setTimeout(say('next timer'), 30);
