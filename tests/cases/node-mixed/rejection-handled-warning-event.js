// runtimes: node
process.on('unhandledRejection', () => console.log('unhandled'));
process.on('warning', (w) => console.log(w.name, w.message));
const p = Promise.reject(1); setTimeout(() => p.catch(() => {}), 5);
