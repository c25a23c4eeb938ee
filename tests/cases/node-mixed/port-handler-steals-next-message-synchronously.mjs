// runtimes: node
import { MessageChannel, receiveMessageOnPort, isMainThread, parentPort, threadId } from 'node:worker_threads';
console.log(isMainThread, parentPort, threadId);
const { port1, port2 } = new MessageChannel();
port2.on('message', (value) => {
  console.log('event', value, 'stolen', receiveMessageOnPort(port2));
  if (value === 5) port1.close();
});
for (const value of [1, undefined, 3, null, 5]) port1.postMessage(value);
try { receiveMessageOnPort({}); } catch (error) { console.log(error.code); }
