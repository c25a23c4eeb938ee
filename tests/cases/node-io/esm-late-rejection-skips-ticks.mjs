// runtimes: node
process.on('exit', (code) => console.log('exit', code));
await new Promise((resolve) => setTimeout(resolve, 5));
process.nextTick(() => console.log('tick'));
throw new Error('late');
