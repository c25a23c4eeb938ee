// runtimes: node
const pattern = /^(\w+\s?)*$/;
setTimeout(() => console.log('set before, 20 ms'), 20);
pattern.exec('an example of a long line ending!');
setTimeout(() => console.log('set after, 0 ms'));
