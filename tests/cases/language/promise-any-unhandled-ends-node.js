// runtimes: node
process.on('unhandledRejection', (e) => console.log(e.name, e.message, e.errors));
Promise.any([Promise.reject(1)]);
