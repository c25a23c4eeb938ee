console.log('about to throw');
queueMicrotask(() => console.log('thrower microtask'));
throw new RangeError('from a file');
