// runtimes: browser
console.log(document.readyState, this);
setTimeout(() => console.log('timer'));
addEventListener('load', () => console.log('load'));
await 0;
console.log('microtask');
await new Promise((r) => setTimeout(r));
console.log('end', document.readyState);
