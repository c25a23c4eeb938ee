// runtimes: browser
let drawn = false, slices = 0;
setTimeout(() => requestAnimationFrame(() => {
  requestAnimationFrame(() => { drawn = true; });
  for (let i = 0; i < 8; i++) scheduler.postTask(() => { if (++slices === 3 || slices === 8) console.log(slices, drawn); const end = performance.now() + 25; while (performance.now() < end); }, { priority: 'user-blocking' });
}), 50);
