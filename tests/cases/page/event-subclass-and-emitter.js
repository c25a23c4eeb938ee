// runtimes: browser
class Ping extends Event { constructor(n) { super('ping', { cancelable: true }); this.n = n; } }
class Bus extends EventTarget { emit(n) { return this.dispatchEvent(new Ping(n)); } }
const bus = new Bus(), c = new AbortController();
bus.addEventListener('ping', async (e) => { console.log(e.n, e.target === bus); await 0; e.preventDefault(); console.log(e.defaultPrevented, String(e.target === bus)); c.abort(); }, { signal: c.signal });
console.log(bus.emit(1), String(bus), Object.keys(new Ping(2)).join(), JSON.stringify(new Event('x'))); setTimeout(() => bus.emit(2));
try { bus.addEventListener('x', () => {}, { signal: null }); } catch (e) { console.log(e.name); }
