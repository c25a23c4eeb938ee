// runtimes: node node10
process.on('exit', (code) => console.log('exit', code));
process.on('uncaughtException', () => { throw new Error('again'); });
setImmediate(() => { throw new Error('first'); });
