// runtimes: node
const { once } = require('events');
const target = new EventTarget();
let stop = true;
const gate = (event) => {
  console.log('gate', event.currentTarget === target);
  if (stop) event.stopImmediatePropagation();
};
target.addEventListener('ping', gate);
target.addEventListener('ping', gate);
once(target, 'ping').then(([event]) => console.log('awaited', event.type));
target.dispatchEvent(new Event('ping'));
setImmediate(() => {
  stop = false;
  target.dispatchEvent(new Event('ping'));
  process.nextTick(() => console.log('tick'));
});
