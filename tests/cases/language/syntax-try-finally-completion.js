// runtimes: node node10 browser
const a = () => { try { return 1; } finally { return 2; } }, b = () => { for (;;) try { throw 1; } finally { break; } return 'swallowed'; };
function c() { let i = 0; try { return i; } finally { i++; } }
function d() { try { try { throw 'x'; } finally { console.log('inner'); } } catch (e) { return e; } }
console.log(a(), b(), c(), d());
