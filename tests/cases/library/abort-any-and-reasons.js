// runtimes: node browser
const [first, second] = [new AbortController(), new AbortController()];
const either = AbortSignal.any([first.signal, second.signal]);
const nested = AbortSignal.any([either]);
nested.onabort = () => console.log('nested', nested.reason);
either.addEventListener('abort', (event) => console.log('either', event.isTrusted));
second.signal.onabort = () => console.log('second', either.aborted, nested.aborted);
second.abort('because');
first.abort();
const { reason } = first.signal;
console.log(either.reason, reason.name, reason.code, reason.message, reason instanceof DOMException, reason instanceof Error, String(reason));
console.log(AbortSignal.any([AbortSignal.abort(1), AbortSignal.abort(2)]).reason);
try { first.signal.throwIfAborted(); } catch (error) { console.log(error === reason, Object.keys(error).length); }
AbortSignal.any([AbortSignal.timeout(10)]).onabort = ({ target }) => console.log(target.reason.name, target.reason.message);
setTimeout(() => console.log('timer'), 60);
