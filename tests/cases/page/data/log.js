console.log('file runs', document.readyState, document.currentScript?.getAttribute('src'));
queueMicrotask(() => console.log('file microtask'));
