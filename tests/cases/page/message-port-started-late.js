// runtimes: browser
const { port1, port2 } = new MessageChannel();
port2.postMessage(1); port2.postMessage(2); port2.postMessage(3);
setTimeout(() => { setTimeout(() => console.log('timer 1')); port1.onmessage = (e) => { console.log(e.data); if (e.data === 2) port1.close(); }; setTimeout(() => console.log('timer 2')); }, 50);
