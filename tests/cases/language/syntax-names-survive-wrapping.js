// runtimes: node node10 browser
const show = (f) => console.log(JSON.stringify(f.name));
Promise.resolve().then(function () {}).then(() => show(() => {}));
(async () => { const a = await (() => {}); show(a); const b = (0, function () {}); show(b); const c = (function () {}); show(c); let d; d = async () => {}; show(d); const { e = () => {} } = {}; show(e); })();
function* g() { const f = yield () => {}; } show(g().next().value);
const ret = () => () => {}; show(ret()); show(new Function());
