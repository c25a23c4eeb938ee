// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
class Timer { constructor() { this.n = 0; } tick() { this.n++; } log() { this.show(); } }
const t = new Timer();
Promise.resolve().then(t.tick).catch((e) => console.log(e.message));
Promise.resolve().then(t.log).catch((e) => console.log(e.message));
attempt(() => [1].forEach(function () { this.go(); }));
attempt(() => t.log());
attempt(() => t.tick.call(null));
