// runtimes: node
process.on('unhandledRejection', (reason) => {
  throw new Error(`about ${reason}`);
});
process.on('uncaughtException', (error, origin) => console.log(error.message, origin));
Promise.reject('first');
Promise.reject('second');
setTimeout(() => console.log('timer'), 10);
