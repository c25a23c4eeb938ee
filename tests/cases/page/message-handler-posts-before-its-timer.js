// runtimes: browser
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => { console.log('message', data); if (data < 3) { port2.postMessage(data + 1); setTimeout(() => console.log('timer', data)); } };
setTimeout(() => port2.postMessage(1), 60);
