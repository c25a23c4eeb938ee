// runtimes: node
require('fs').readFile('none.txt', (error) => console.log(error));
