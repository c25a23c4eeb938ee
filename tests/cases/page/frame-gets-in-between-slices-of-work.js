// runtimes: browser
let frames = 0, slices = 0;
const loop = () => { frames++; if (slices < 20) requestAnimationFrame(loop); };
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => { const end = performance.now() + 5; while (performance.now() < end); if (++slices < 20) port2.postMessage(0); else console.log('frames in between', frames > 2); };
setTimeout(() => { console.log('start'); requestAnimationFrame(loop); port2.postMessage(0); }, 50);
