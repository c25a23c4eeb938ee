// runtimes: browser
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
setTimeout(() => {
  setTimeout(() => console.log('30'), 30); setTimeout(() => { console.log('10'); setTimeout(() => console.log('0 from 10')); }, 10);
  const id = setInterval(() => { console.log('interval'); clearInterval(id); }, 20);
  scheduler.postTask(() => console.log('delayed blocking'), { delay: 40, priority: 'user-blocking' });
  spin(70);
  setTimeout(() => console.log('0')); postMessage(0);
}, 50);
onmessage = () => console.log('message');
