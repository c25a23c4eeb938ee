// runtimes: browser
addEventListener('error', (e) => { console.log(e.message, typeof e.error, e.cancelable); e.preventDefault(); });
reportError(new SyntaxError('reported'));
console.log('goes on');
class Custom extends Error { name = 'Custom'; }
class Quiet extends Error {}
for (const v of ['text', 42, null, undefined, { a: 1 }, [1, 2], new Custom('mine'), new Quiet('q'), new Error(), new DOMException('gone', 'AbortError'), Symbol('s'), { toString: () => 'own' }]) setTimeout(() => { throw v; });
