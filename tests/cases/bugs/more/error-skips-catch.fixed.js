// runtimes: node
process.on('unhandledRejection', () => console.log('unhandled'));
const charge = () => new Promise((resolve, reject) => setTimeout(reject, 10, new Error('declined')));
Promise.resolve()
  .then(() => {
    return charge();
  })
  .catch((error) => console.log(`shown: ${error.message}`));
