// runtimes: browser
const t = new EventTarget(); t.addEventListener('x', () => console.log('heard 1')); t.addEventListener('x', () => console.log('heard 2'));
const e = new Event('x'); e.stopPropagation(); t.dispatchEvent(e); console.log('again'); t.dispatchEvent(e);
const f = new Event('x'); f.stopImmediatePropagation(); t.dispatchEvent(f); console.log('again'); t.dispatchEvent(f);
addEventListener('x', () => console.log('window bubble')); addEventListener('x', () => console.log('window capture'), true); dispatchEvent(new Event('x'));
