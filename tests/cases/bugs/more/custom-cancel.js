// runtimes: node
const door = new EventTarget();
door.addEventListener('close', async (event) => {
  await null;
  event.preventDefault();
});
console.log(door.dispatchEvent(new Event('close', { cancelable: true })) ? 'closed' : 'kept open');
