// runtimes: node node10
console.count('a'); console.count('a'); console.countReset('a'); console.count('a');
console.assert(false, 'to stderr'); console.group(); console.group('in'); console.info('x\ny'); console.groupEnd(); console.dir('s'); console.groupEnd();
process.on('warning', (w) => console.log(w.message));
console.timeEnd('none'); console.countReset('none');
console.log(); console.log(''); console.log('%c styled', 'color: red');
