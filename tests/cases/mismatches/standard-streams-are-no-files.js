// runtimes: node
const { fstatSync, openSync } = require('fs');
console.log([0, 1, 2].map((fd) => fstatSync(fd).isFile()), fstatSync(openSync(__filename)).isFile());
