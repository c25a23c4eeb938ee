// runtimes: node
const { Readable } = require('node:stream');
const rows = Readable.from([1, 2, 3]);
rows.on('data', (row) => {
  rows.pause();
  setTimeout(() => {
    console.log(row);
  }, 5);
});
rows.on('end', () => console.log('all rows'));
