// runtimes: node
const names = Array.from({ length: 1500 }, (_, i) => `key${i}`);
setTimeout(() => console.log('set before, 30 ms'), 30);
names.reduce((all, name) => ({ ...all, [name]: true }), {});
setTimeout(() => console.log('set after, 0 ms'));
