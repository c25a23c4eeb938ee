// runtimes: browser
const div = document.createElement('div');
for (const f of [() => div.appendChild('x'), () => div.appendChild(div), () => div.removeChild(document.body), () => div.querySelector('##'), () => document.querySelector('#no').click(), () => div.classList.add('a b'), () => new MutationObserver(() => {}).observe(div, {}), () => new MutationObserver(() => {}).observe(null, { childList: true }), () => requestAnimationFrame(1), () => queueMicrotask(), () => div.dispatchEvent('click'), () => div.addEventListener('x'), () => div.insertBefore(document.createElement('a'), document.body)]) {
  try { f(); console.log('fine'); } catch (e) { console.log(e.name, e.message); }
}
