// runtimes: node
process.stdout.on('error', () => {});
console.log('before');
process.stdout.end('last\n');
setTimeout(() => console.log('after'), 10);
