// runtimes: node browser
const o = { get a() { queueMicrotask(() => console.log('getter')); return 1; }, toJSON() { Promise.resolve().then(() => console.log('json')); return 0; } };
[3, 1, 2].sort((a, b) => { queueMicrotask(() => console.log(a, b)); return a - b; }); ({ ...o }); JSON.stringify(o); 'aa'.replace(/a/g, (m, i) => queueMicrotask(() => console.log('at', i)));
