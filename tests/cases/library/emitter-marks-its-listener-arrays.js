// runtimes: node node10
const EventEmitter = require('events');
const emitter = new EventEmitter();
const show = () => console.log(emitter._events.a);
process.on('warning', (warning) => console.log('leak', warning.count));
function f() {}
emitter.on('a', f).on('a', show).emit('a');
emitter.on('a', f).setMaxListeners(1).on('a', f);
show();
emitter.off('a', f).off('a', f).on('a', f);
emitter.prependOnceListener('a', function first() {
  emitter.off('a', show);
});
emitter.emit('a');
show();

console.log(process._exiting);
process.on('beforeExit', () => console.log('beforeExit', process._exiting));
process.on('exit', () => console.log('exit', process._exiting));
