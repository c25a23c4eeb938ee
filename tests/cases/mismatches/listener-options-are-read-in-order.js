// runtimes: browser
const spy = (asked) => new Proxy({}, { get: (_, key) => void asked.push(String(key)) });
for (const [method, listener] of [['addEventListener', null], ['addEventListener', () => {}], ['removeEventListener', null]]) {
  const asked = [];
  document[method]('a', listener, spy(asked));
  console.log(method, asked.join());
}
let reads = 0;
const target = new EventTarget();
addEventListener('error', (event) => { event.preventDefault(); console.log('reported', event.error.name); });
target.addEventListener('a', { get handleEvent() { reads++; return () => console.log('handled'); } });
target.addEventListener('a', {});
target.dispatchEvent(new Event('a'));
console.log('reads', reads);
try { target.addEventListener('a', null, { signal: null }); } catch (error) { console.log(error.name); }
try { target.addEventListener('a', () => {}, { signal: {} }); } catch (error) { console.log(error.message); }
