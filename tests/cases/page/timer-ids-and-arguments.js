// runtimes: browser
const a = setTimeout((...x) => console.log(x.join()), 0, 1, 2), b = setInterval(() => {}, 10); clearInterval(String(b)); clearTimeout(); clearTimeout(null); clearTimeout({ valueOf: () => 99 });
console.log(b - a, typeof a, a.unref); for (var i = 0; i < 2; i++) setTimeout(console.log, 0, i);
setTimeout(null); setTimeout(undefined, 5); setTimeout(async () => { await 0; console.log('async'); }); setTimeout(Promise.resolve().then(() => console.log('then')) && (() => console.log('last')));
try { setTimeout(); } catch (e) { console.log(e.message); }
