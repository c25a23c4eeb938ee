// runtimes: node
const stop = new AbortController();
console.log(stop, stop.signal);
stop.abort('enough');
console.log(stop.signal);
console.log(new URL('https://a.example/b?c=1#d'));
console.log(new URLSearchParams('a=1&a=2'), new Headers({ A: '1' }));
console.log(new EventTarget(), new Blob(['ab']));
console.log(new ReadableStream(), new WritableStream());
console.log(new Response('x'));
