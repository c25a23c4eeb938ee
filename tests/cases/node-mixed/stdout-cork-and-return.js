// runtimes: node node10
process.stdout.cork(); process.stdout.write('corked\n'); console.log('log goes behind');
require('fs').writeSync(1, 'direct\n');
process.nextTick(() => { process.stdout.uncork(); console.log(process.stdout.write(''), process.stdout.writable); });
