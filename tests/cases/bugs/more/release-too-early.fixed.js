// runtimes: node
const flush = () => new Promise((resolve) => setTimeout(() => resolve(console.log('flushed')), 20));
Promise.resolve()
  .then(() => {
    return flush();
  })
  .finally(() => console.log('connection closed'));
