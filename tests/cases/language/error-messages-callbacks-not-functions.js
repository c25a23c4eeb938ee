// runtimes: node node10
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
attempt(() => setTimeout('code', 0));
attempt(() => setTimeout(undefined));
attempt(() => setImmediate(5));
attempt(() => process.nextTick({}));
attempt(() => setInterval(Promise.resolve(), 5));
attempt(() => setTimeout(() => {}, 0).then(() => {}));
