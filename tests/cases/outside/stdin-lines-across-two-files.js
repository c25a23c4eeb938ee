// runtimes: node
// args: --stdin data/first.txt --stdin data/second.txt@900
const lines = require('node:readline').createInterface({ input: process.stdin });
lines.on('line', (line) => console.log('line', line)).on('close', () => console.log('close'));
setTimeout(() => console.log('timer'), 300);
