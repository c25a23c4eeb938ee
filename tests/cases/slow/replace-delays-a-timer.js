// runtimes: node
const text = 'lorem ipsum dolor '.repeat(500_000);
setTimeout(() => console.log('set before, 15 ms'), 15);
text.replace(/[aeiou]/g, '*').charCodeAt(9);
setTimeout(() => console.log('set after, 0 ms'));
