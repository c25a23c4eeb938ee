// runtimes: node
const { port1, port2 } = new MessageChannel();
port2.on('message', (n) => console.log('message', n)).on('close', () => console.log('port2 close'));
port1.on('close', () => console.log('port1 close'));
port1.postMessage(1);
port1.postMessage(2);
port1.close();
port1.postMessage(3);
const quiet = new MessageChannel();
quiet.port1.on('message', () => console.log('never')).unref();
const [a, b] = [new BroadcastChannel('news'), new BroadcastChannel('news')];
b.onmessage = ({ data }) => { console.log(data); a.close(); b.close(); };
a.postMessage('broadcast');
