// runtimes: node browser
const first = new AbortController();
const any = AbortSignal.any([first.signal, AbortSignal.timeout(30)]);
const chained = AbortSignal.any([any]);
for (const [name, it] of Object.entries({ chained, any, first: first.signal })) it.onabort = () => console.log(name, it.reason.name, chained.aborted);
first.abort();
try { any.throwIfAborted(); } catch (error) { console.log(error.code, error instanceof Error); }
fetch('http://localhost/x', { signal: AbortSignal.abort('why') }).catch(console.log);
