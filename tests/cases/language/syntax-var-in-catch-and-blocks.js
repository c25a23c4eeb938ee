// runtimes: node node10 browser
(async function () { try { await Promise.reject(1); } catch (e) { var e = 2, f = e; function inner() { return e; } } console.log(e, f, inner()); { let f = 'block'; await 0; console.log(f); } console.log(f); })();
