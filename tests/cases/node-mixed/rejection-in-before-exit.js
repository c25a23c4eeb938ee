// runtimes: node node10
process.on('unhandledRejection', (e) => console.log('unhandled', e));
process.once('beforeExit', () => { Promise.reject('late'); });
process.on('exit', () => { Promise.reject('too late'); console.log('exit'); });
