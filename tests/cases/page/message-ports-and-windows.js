// runtimes: browser
const one = new MessageChannel(), two = new MessageChannel();
one.port1.onmessage = (e) => { console.log('one', e.data); if (e.data === 1) { one.port2.postMessage(4); setTimeout(() => console.log('timer of 1')); } if (e.data === 2) { one.port2.postMessage(5); setTimeout(() => console.log('timer of 2')); } };
two.port1.addEventListener('message', (e) => console.log('two', e.data));
setTimeout(() => {
  for (const n of [1, 2, 3]) { one.port2.postMessage(n); two.port2.postMessage(n); postMessage(n); }
  two.port1.start();
  setTimeout(() => console.log('timer'));
}, 60);
onmessage = (e) => console.log('window', e.data);
