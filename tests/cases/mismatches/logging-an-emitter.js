// runtimes: node
const { EventEmitter } = require('events');
class Door extends EventEmitter {}
const door = new Door();
console.log(door);
door.on('open', function opened() {}).once('shut', () => {});
console.log(door);
