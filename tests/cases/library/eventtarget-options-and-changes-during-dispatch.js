// runtimes: node browser
const target = new EventTarget();
const controller = new AbortController();
const log = (name) => (event) => console.log(name, event.eventPhase, event.currentTarget === target);
target.addEventListener('a', log('plain'));
target.addEventListener('a', log('capture'), true);
target.addEventListener('a', log('once'), { once: true });
target.addEventListener('a', log('signal'), { signal: controller.signal });
target.addEventListener('a', (event) => event.preventDefault(), { passive: true });
console.log(target.dispatchEvent(new Event('a', { cancelable: true })));
controller.signal.addEventListener('abort', () => target.dispatchEvent(new Event('a')));
controller.abort();
target.addEventListener('b', () => target.addEventListener('b', log('added by the first')), { once: true });
target.addEventListener('b', () => target.addEventListener('b', log('added by the last')), { once: true });
target.dispatchEvent(new Event('b'));
target.addEventListener('c', (event) => { event.preventDefault(); event.stopImmediatePropagation(); console.log(event.detail.n, event.isTrusted); });
target.addEventListener('c', log('stopped'));
const event = new CustomEvent('c', { detail: { n: 1 }, cancelable: true });
console.log(target.dispatchEvent(event), event.defaultPrevented, event.target === target, String(event), event instanceof Event);
class Ping extends Event { constructor() { super('d'); this.extra = 1; } }
target.addEventListener('d', { handleEvent(e) { console.log(e.extra, e.constructor.name); Promise.resolve().then(() => console.log('microtask')); } });
target.dispatchEvent(new Ping());
console.log('end');
