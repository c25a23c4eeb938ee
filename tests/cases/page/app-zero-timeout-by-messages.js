// runtimes: browser
const queue = [];
addEventListener('message', (e) => { if (e.source === window && e.data === 'zero') { e.stopPropagation(); queue.shift()(); } }, true);
const soon = (fn) => { queue.push(fn); postMessage('zero', location.origin); };
setTimeout(async () => {
  for (let i = 0; i < 8; i++) await new Promise((r) => setTimeout(r));
  setTimeout(() => console.log('clamped timer'));
  soon(() => { console.log('message'); setTimeout(() => console.log('fresh timer')); });
}, 40);
