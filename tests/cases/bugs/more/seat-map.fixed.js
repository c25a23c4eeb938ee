// runtimes: node
const { EventEmitter } = require('node:events');
class Room extends EventEmitter {
  #members = [];
  get members() { return this.#members; }
  set members(list) { this.#members = list; }
}
const room = new Room();
const lookUp = (id, done) => setTimeout(done, 10 * id, { id });
room.on('join', (id) => {
  lookUp(id, (user) => {
    const next = room.members.slice();
    next.push(user);
    room.members = next;
  });
});
room.emit('join', 1);
room.emit('join', 2);
setTimeout(() => console.log(room.members.length), 60);
