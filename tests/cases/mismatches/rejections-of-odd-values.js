// runtimes: node
process.on('uncaughtException', (error, origin) => console.log(origin, error.code, error.message?.split('reason')[1]));
const values = [undefined, 'text', 5n, Symbol('s'), [1, 2], { a: 1 }, new Map(), Object.create(null), () => 1];
values.forEach((value, i) => setTimeout(() => Promise.reject(value), 10));
