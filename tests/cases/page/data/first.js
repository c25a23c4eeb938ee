console.log('first file', document.readyState);
Promise.resolve().then(() => console.log('first file microtask'));
