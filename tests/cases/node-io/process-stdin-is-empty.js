// runtimes: node node10
process.stdin.on('data', () => console.log('data')).on('end', () => console.log('end'));
require('fs').writeSync(1, 'straight to the descriptor\n');
