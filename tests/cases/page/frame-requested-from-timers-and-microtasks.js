// runtimes: browser
const frame = () => new Promise(requestAnimationFrame), sleep = (ms) => new Promise((r) => setTimeout(r, ms));
(async () => {
  await sleep(60); await frame();
  requestAnimationFrame(() => { console.log('frame a'); cancelAnimationFrame(id); requestAnimationFrame(() => console.log('frame c')); });
  const id = requestAnimationFrame(() => console.log('never'));
  queueMicrotask(() => requestAnimationFrame(() => console.log('frame b')));
  await sleep(80);
  await frame();
  postMessage(0); setTimeout(() => console.log('timer')); scheduler.postTask(() => console.log('background'), { priority: 'background' });
  requestIdleCallback(() => console.log('idle'));
})();
onmessage = () => console.log('message');
