// runtimes: node node10
const { TextEncoder } = require('util');
console.log(new TextEncoder(), [new TextEncoder()]);
if (!process.version.startsWith('v10.')) console.log([[[new TextEncoder()]]]);
