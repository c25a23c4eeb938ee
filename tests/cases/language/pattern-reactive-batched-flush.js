// runtimes: node node10 browser
const queue = new Set(); let waiting = false, active;
const flush = () => { queue.forEach((j) => j()); queue.clear(); waiting = false; };
const deps = {};
const state = new Proxy({ n: 0 }, { get(t, k) { if (active) (deps[k] = deps[k] || new Set()).add(active); return t[k]; },
  set(t, k, v) { t[k] = v; deps[k].forEach((j) => queue.add(j)); if (!waiting) { waiting = true; Promise.resolve().then(flush); } return true; } });
const render = () => console.log('render', state.n);
active = render; render(); active = null;
Promise.resolve().then(() => console.log('before'));
state.n++; state.n++;
Promise.resolve().then(() => console.log('after'));
