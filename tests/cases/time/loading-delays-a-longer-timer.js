// runtimes: node
setTimeout(() => console.log('12 ms, set first'), 12);
require('https');
setTimeout(() => console.log('9 ms, set second'), 9);
