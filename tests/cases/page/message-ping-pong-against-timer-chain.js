// runtimes: browser
const { port1, port2 } = new MessageChannel();
let m = 0, t = 0;
port1.onmessage = () => { console.log('message', ++m); if (m < 4) port2.postMessage(0); };
const tick = () => { console.log('timer', ++t); if (t < 4) setTimeout(tick); };
setTimeout(() => { port2.postMessage(0); setTimeout(tick); }, 60);
