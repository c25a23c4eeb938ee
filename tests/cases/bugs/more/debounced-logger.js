// runtimes: node
const { AsyncLocalStorage } = require('node:async_hooks');
const als = new AsyncLocalStorage();
const pending = new Map();
const socket = { send(id) { replies.push(id); } };
const replies = [];
function call(id, callback) {
  pending.set(id, callback);
  socket.send(id);
}
setTimeout(() => { for (const id of replies) pending.get(id)(`reply ${id}`); }, 10);
als.run(new Map([['user', 'a']]), async () => {
  await null;
  call(1, function onReply(text) {
    console.log(text, als.getStore()?.get('user'));
  });
});
