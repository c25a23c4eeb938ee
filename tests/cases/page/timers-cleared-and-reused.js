// runtimes: browser
const a = setTimeout(() => { console.log('a'); queueMicrotask(() => clearTimeout(b)); }, 20), b = setTimeout(() => console.log('b'), 20);
const i = setInterval(async () => { console.log('round'); await null; clearInterval(i); }, 0);
clearTimeout(); clearTimeout(null); clearTimeout('x'); cancelAnimationFrame(a); cancelIdleCallback(a);
setTimeout(() => console.log('object delay'), { valueOf() { console.log('valueOf'); return 60; } });
setTimeout({ toString() { return 'console.log("text")'; } }, [90]); setTimeout(null); console.log(a, b, i);
