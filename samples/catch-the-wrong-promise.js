// Watch the promise that then makes: it is
// rejected too, and nothing catches it.
process.on('unhandledRejection', (error) => {
  console.log('unhandled:', error.message);
});

const job = Promise.reject(new Error('boom'));

job.then(() => console.log('never'));

job.catch((error) => {
  console.log('caught:', error.message);
});
