const queue = require('fastq').promise(async (n) => {
  if (n === 2) throw new Error('two');
  return n * 10;
}, 1);

for (const n of [1, 2, 3]) queue.push(n).then((it) => console.log(`LOG ${it}`), (error) => console.log(`LOG ${error.message}`));
queue.drained().then(() => console.log('LOG drained'));
