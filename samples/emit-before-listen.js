// Watch the first emit: it calls the listeners
// there and then, and there are none yet.
const EventEmitter = require('events');

function connect() {
  const db = new EventEmitter();
  db.emit('ready', 'at once');
  process.nextTick(() => {
    db.emit('ready', 'a tick later');
  });
  return db;
}

connect().on('ready', (when) => {
  console.log('heard', when);
});
