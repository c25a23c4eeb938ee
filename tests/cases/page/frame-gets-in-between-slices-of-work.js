// runtimes: browser
let frames = 0, slices = 0;
const loop = () => { frames++; if (slices < 30) requestAnimationFrame(loop); };
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => { const end = performance.now() + 5; while (performance.now() < end); if (++slices < 30) port2.postMessage(0); else console.log('frames in between', frames > 3); };
setTimeout(() => { requestAnimationFrame(loop); port2.postMessage(0); }, 50);
