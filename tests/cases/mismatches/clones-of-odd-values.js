// runtimes: node browser
const tell = (make) => { try { console.log(String(make())); } catch (error) { console.log(error.name); } };
tell(() => structuredClone(Promise.resolve()));
tell(() => structuredClone(new (class Point { x = 1; get y() { return 2; } })()).y);
tell(() => structuredClone(new RangeError('r', { cause: 5 })).cause);
tell(() => structuredClone(new Proxy({}, {})));
tell(() => structuredClone(Object.assign([1, , 2], { k: 1 })).k);
tell(() => structuredClone(new WeakMap()));
tell(() => structuredClone(new DOMException('m', 'AbortError')).name);
tell(() => structuredClone(Object(1n)) + 1n);
