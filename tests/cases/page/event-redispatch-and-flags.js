// runtimes: browser
const t = new EventTarget(), e = new CustomEvent('go', { cancelable: true, detail: { n: 1 } });
t.addEventListener('go', () => { try { t.dispatchEvent(e); } catch (x) { console.log(x.name, x.message); } e.detail.n++; e.returnValue = false; e.cancelBubble = true; });
console.log(t.dispatchEvent(e), e.defaultPrevented, e.cancelBubble, e.eventPhase, e.composedPath().length);
console.log(t.dispatchEvent(e), e.detail.n, e.srcElement === t);
const old = document.createEvent('Event'); old.initEvent('legacy', true, true);
document.addEventListener('legacy', (x) => console.log(x.type, x.bubbles)); document.body.dispatchEvent(old);
