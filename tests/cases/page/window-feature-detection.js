// runtimes: browser
for (const p of ['webkit', 'moz']) console.log(typeof window[p + 'RequestAnimationFrame']);
for (const n of ['Mouse' + 'Event', 'Broadcast' + 'Channel', 'Web' + 'Socket', 'Gam' + 'epad', 'HTMLSpan' + 'Element', 'Scheduler', 'Storage', 'DOMTokenList', 'ResizeObserverEntry', 'isSecureContext', 'status', 'closed', 'stop', 'print']) console.log(n, typeof window[n]);
console.log('ontouchstart' in window, 'onclick' in window, 'onanimationend' in document.body, window instanceof EventTarget, self === globalThis, this === window);
