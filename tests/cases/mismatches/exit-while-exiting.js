// runtimes: node
process.on('exit', (code) => { console.log('first', code); Promise.resolve().then(() => console.log('microtask')); process.nextTick(() => console.log('tick')); });
process.on('exit', (code) => console.log('second', code));
process.on('uncaughtExceptionMonitor', (error) => console.log('monitor', error.message));
process.once('beforeExit', async () => { await null; throw new Error('late'); });
