// runtimes: node
const door = new EventTarget();
door.addEventListener('close', (event) => {
  event.preventDefault();
});
console.log(door.dispatchEvent(new Event('close', { cancelable: true })) ? 'closed' : 'kept open');
