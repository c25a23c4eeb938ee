// runtimes: node browser
const attempt = (fn) => { try { fn(); console.log('no error'); } catch (e) { console.log(e.name + ': ' + e.message); } };
function a({ x }) {} const b = ({ x } = null) => x; function c([x]) {} const d = { m({ p: { q } }) {} };
attempt(() => a());
attempt(() => a(null));
attempt(() => b());
attempt(() => c());
attempt(() => c(3));
attempt(() => c({}));
attempt(() => c(() => {}));
attempt(() => d.m({}));
attempt(() => [null].map(({ id }) => id));
attempt(() => { let x; ({ x } = d.none); });
attempt(() => { for (const [k, v] of [1]); });
attempt(() => { for (const [k, v] of d); });
attempt(() => { try { throw undefined; } catch ({ message }) {} });
