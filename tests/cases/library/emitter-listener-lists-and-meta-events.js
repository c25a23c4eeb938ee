// runtimes: node node10
const EventEmitter = require('events');
const util = require('util');
function Old() { EventEmitter.call(this); }
util.inherits(Old, EventEmitter);
const bus = new Old();
bus.on('newListener', (type, listener) => console.log('new', type, listener.name));
bus.on('removeListener', (type, listener) => console.log('removed', type, listener.name));
function a() { console.log('a', this === bus); bus.on('x', late); bus.removeListener('x', b); }
function b() { console.log('b'); }
function late() { console.log('late'); }
bus.once('x', a).on('x', b).prependOnceListener('x', b).on('y', a).once('y', b);
console.log(bus.eventNames(), bus.listenerCount('x'), bus.listeners('x').map((f) => f.name));
console.log(bus.emit('x'), bus.emit('x'), bus.emit('nothing'));
bus.removeAllListeners('y');
try { bus.on('x', 5); } catch (error) { console.log(error.code, error.message); }
const mixed = Object.assign({}, EventEmitter.prototype);
mixed.on('z', b).emit('z');
process.on('warning', (warning) => console.log(warning.name, warning.count));
const crowded = new EventEmitter().setMaxListeners(1);
crowded.on('x', b).on('x', b).on('x', b);
console.log(new EventEmitter().on('a', b));
