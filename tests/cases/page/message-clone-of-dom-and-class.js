// runtimes: browser
class P { x = 1; get y() { return 2; } }
for (const v of [document.body, () => {}, Symbol('s'), Promise.resolve(), new WeakMap(), window, new Event('x'), new P()]) try { postMessage(v); console.log('sent'); } catch (e) { console.log(e.name, e.code, e.message); }
onmessage = (e) => console.log(e.data instanceof P, JSON.stringify(e.data));
