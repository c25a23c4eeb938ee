// runtimes: node
setTimeout(() => console.log('2 ms, set before the first write'), 2);
console.log('first write');
setTimeout(() => console.log('0 ms, set after it'), 0);
