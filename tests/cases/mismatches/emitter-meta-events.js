// runtimes: node
const { EventEmitter, on, getEventListeners, addAbortListener } = require('events');
const bus = new EventEmitter();
const heard = () => console.log('heard');
bus.on('newListener', (name) => console.log('new', String(name), bus.listenerCount(name)));
bus.on('removeListener', (name, it) => console.log('removed', String(name), it === heard));
bus.once('a', heard).prependOnceListener('a', heard).on(Symbol('s'), heard);
console.log(bus.listenerCount('a', heard), bus.rawListeners('a')[0].name, getEventListeners(bus, 'a').length);
bus.emit('a');
bus.removeAllListeners();
const stop = new AbortController();
stop.signal.onabort = (e) => e.stopImmediatePropagation();
addAbortListener(stop.signal, () => console.log('heard all the same'));
(async () => { for await (const [x] of on(bus, 'b', { signal: stop.signal })) console.log(x); })().catch((e) => console.log(e.code));
bus.emit('b', 1); stop.abort();
