// runtimes: node node10 browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
function load() { new Promise(() => {}); }
const save = (cb) => cb('x');
attempt(() => load().then(() => {}));
attempt(() => save());
attempt(() => save('no'));
attempt(() => [1].map(async (x) => x).then(() => {}));
attempt(() => Promise.resolve([1]).map((x) => x));
attempt(() => Promise.resolve().then().catch().finaly());
attempt(() => new Promise((ok) => ok()).resolve());
attempt(() => new Promise.resolve(1));
new Promise(() => resolve(1)).catch((e) => console.log(e.name + ': ' + e.message));
new Promise((_, __, extra) => extra()).catch((e) => console.log(e.message));
