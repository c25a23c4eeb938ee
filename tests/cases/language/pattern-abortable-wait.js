// runtimes: node browser
const wait = (ms, signal) => new Promise((ok, no) => { signal.throwIfAborted(); const t = setTimeout(ok, ms); signal.addEventListener('abort', () => { clearTimeout(t); no(signal.reason); }); });
const c = new AbortController();
wait(50, c.signal).catch((e) => console.log(e.name, e.code, e instanceof Error)); c.abort(); wait(1, c.signal).catch((e) => console.log('again', e.name)); console.log('sync');
