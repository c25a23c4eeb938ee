// runtimes: node
setTimeout(() => console.log('9 ms, set first'), 9);
setTimeout(() => {}, 3);
require('https');
console.log('the first write');
setTimeout(() => console.log('6 ms, set second'), 6);
