// runtimes: node node10 browser
const after = (ms, f) => new Promise((ok, no) => setTimeout(f, ms, ok, no));
(async () => { try { for await (const v of [after(40, (ok) => ok('slow')), after(10, (_, no) => no('fast'))]) console.log(v); } catch (e) { console.log('caught', e); } })();
