// runtimes: node node10
process.on('warning', (warning) => console.log(warning.name));
const promise = Promise.reject(new Error('late'));
setTimeout(() => promise.catch(() => console.log('caught')), 5);
