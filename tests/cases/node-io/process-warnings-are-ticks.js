// runtimes: node node10
process.on('warning', (warning) => console.log(warning.name, warning.message, warning.code));
process.nextTick(() => console.log('tick before'));
process.emitWarning('careful', 'CustomWarning', 'W1');
process.emitWarning('options', { code: 'W2' });
process.nextTick(() => console.log('tick after'));
console.log(process.argv.length, typeof process.pid, process.hrtime().length, typeof process.hrtime.bigint(), require('process') === process);
process.env.COUNT = 1;
console.log(process.env.COUNT === '1', process.env.NOT_SET);
process.exitCode = 3;
