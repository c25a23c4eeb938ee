// runtimes: node node10
leaked = 1;
fetchless = typeof fetch;
if (typeof performance === 'object') performance.now(), atob('');
console.log(Object.keys(global).join());
console.log(setTimeout[require('util').promisify.custom] === require('util').promisify(setTimeout));
