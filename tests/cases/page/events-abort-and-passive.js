// runtimes: browser
const target = document.body, controller = new AbortController();
target.addEventListener('x', (e) => { e.preventDefault(); console.log(e.defaultPrevented); controller.abort(); }, { passive: true });
target.addEventListener('x', () => console.log('never'), { signal: controller.signal });
controller.signal.addEventListener('abort', () => queueMicrotask(() => console.log('microtask')));
console.log(target.dispatchEvent(new Event('x', { cancelable: true })));
addEventListener('resize', (e) => console.log(e.type, e.target === window)); dispatchEvent(new Event('resize'));
onkeyup = () => console.log('keyup'); target.dispatchEvent(new KeyboardEvent('keyup', { bubbles: true }));
window.onchange = () => console.log('change'); target.dispatchEvent(new Event('change', { bubbles: true }));
