// runtimes: node
const { MessageChannel, receiveMessageOnPort } = require('worker_threads');
const { port1, port2 } = new MessageChannel();
const inner = new MessageChannel();
const sent = { list: [1] };
port1.postMessage(sent);
sent.list.push(2);
port1.postMessage({ port: inner.port2 }, [inner.port2]);
console.log(receiveMessageOnPort(port2), receiveMessageOnPort(port1));
inner.port1.postMessage('waited for a listener');
port2.once('message', ({ port }) => {
  console.log('got a port');
  port.onmessage = ({ data }) => { console.log(data); port.close(); };
});
inner.port1.on('close', () => console.log('inner closed'));
setImmediate(() => console.log('immediate'));
try { port1.postMessage(() => {}); } catch (error) { console.log(error.name); }
