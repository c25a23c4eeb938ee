// runtimes: browser
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => { console.log(data); if (data.length < 3) { port2.postMessage(data + 'L'); setTimeout(() => console.log('timer', data)); port2.postMessage(data + 'R'); } };
port2.postMessage('x');
