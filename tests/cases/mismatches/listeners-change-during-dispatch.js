// runtimes: node browser
const target = new EventTarget();
const stop = new AbortController();
const second = () => console.log('second');
const event = new CustomEvent('x', { cancelable: true, detail: 0 });
target.addEventListener('x', () => {
  target.removeEventListener('x', second);
  target.addEventListener('x', second);
  try { target.dispatchEvent(event); } catch (error) { console.log('again refused'); }
  stop.abort();
}, { once: true });
target.addEventListener('x', second);
target.addEventListener('x', () => console.log('aborted'), { signal: stop.signal });
target.addEventListener('x', (e) => { e.preventDefault(); console.log(e.defaultPrevented, e.eventPhase); }, { passive: true });
console.log(target.dispatchEvent(event), event.currentTarget, event.composedPath().length);
