// Watch the pool: two threads read at once,
// and either may finish first.
const fs = require('fs');

fs.readFile(__filename, function first() {
  console.log('first read');
});

fs.readFile(__filename, function second() {
  console.log('second read');
});
