// runtimes: browser
const block = (ms) => { const end = performance.now() + ms; while (performance.now() < end); };
requestAnimationFrame(() => { setTimeout(() => console.log('timer')); requestAnimationFrame(() => console.log('next frame')); block(150); console.log('slow frame'); });
