// runtimes: node
const { port1, port2 } = new MessageChannel();
port2.on('message', (n) => {
  console.log(n);
  queueMicrotask(() => port2.close());
});
port1.postMessage(1);
port1.postMessage(2);
