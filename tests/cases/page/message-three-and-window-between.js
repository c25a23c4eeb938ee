// runtimes: browser
const { port1, port2 } = new MessageChannel();
port1.addEventListener('message', (e) => { console.log('port', e.data); postMessage(e.data); if (e.data === 2) port2.postMessage(4); }); onmessage = (e) => console.log('window', e.data);
[1, 2, 3].forEach((n) => port2.postMessage(n)); setTimeout(() => { console.log('start'); port1.start(); setTimeout(() => console.log('timer')); }, 20);
