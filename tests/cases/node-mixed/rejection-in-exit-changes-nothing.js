// runtimes: node
process.on('exit', (c) => { console.log('exit', c); Promise.reject(new Error('x')); });
