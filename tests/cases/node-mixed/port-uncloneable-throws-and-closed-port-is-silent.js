// runtimes: node
const { port1, port2 } = new MessageChannel();
const attempt = (label, fn) => { try { fn(); console.log(label, 'ok'); } catch (e) { console.log(label, e.name, e.code); } };
port2.on('message', (value) => console.log('got', value));
port2.on('close', () => attempt('after close', () => port1.postMessage('lost')));
attempt('function', () => port1.postMessage({ run() {} }));
attempt('symbol', () => port1.postMessage(Symbol('s')));
attempt('own port', () => port1.postMessage(0, [port1]));
attempt('buffer', () => port1.postMessage(Buffer.alloc(2, 1)));
attempt('map', () => port1.postMessage(new Map([[1n, /x/g]])));
port1.close();
