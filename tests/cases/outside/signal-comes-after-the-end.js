// runtimes: node
// loopscope: --signal SIGTERM@900
process.on('SIGTERM', () => console.log('never'));
console.log('a listener does not keep Node alive');
