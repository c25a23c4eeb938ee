// runtimes: node
const { port1, port2 } = new MessageChannel();
process.on('uncaughtException', (error) => console.log('caught', error.message));
port2.on('message', (n) => {
  if (n === 2) port2.close();
  throw new Error(`message ${n}`);
});
[1, 2, 3].forEach((n) => port1.postMessage(n));
setImmediate(() => console.log('immediate'));
