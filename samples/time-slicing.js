// Watch the timer get in between two slices:
// this is how React's scheduler yields.
// loopscope: --runtime browser
const { port1, port2 } = new MessageChannel();
let slice = 0;

port1.onmessage = function work() {
  console.log('slice', ++slice);
  if (slice === 1) {
    setTimeout(() => console.log('urgent'), 0);
  }
  const begin = performance.now();
  while (performance.now() - begin < 5);
  if (slice < 3) port2.postMessage(null);
};
port2.postMessage(null);
