// runtimes: browser
for (const call of [() => queueMicrotask(), () => queueMicrotask(3), () => requestAnimationFrame(null), () => requestIdleCallback('x'), () => setTimeout(), () => new MutationObserver(), () => new ResizeObserver(1), () => new MutationObserver(() => {}).observe(document.body, {}), () => new MutationObserver(() => {}).observe(null, { childList: true }), () => document.body.dispatchEvent('click'), () => new Event(), () => addEventListener('x')]) {
  try { call(); console.log('no error'); } catch (e) { console.log(e.name, e.message); }
}
